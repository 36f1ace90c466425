# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Names what stopped a visit. No exception's own text is passed on.
    module FailureReason
      CODES = {
        "ActiveAdmin::AccessDenied" => :not_authorized,
        "CanCan::AccessDenied" => :not_authorized,
        "Pundit::NotAuthorizedError" => :not_authorized,
        "ActiveRecord::RecordNotFound" => :not_found,
        "ActionController::RoutingError" => :not_found,
        "ActiveRecord::RecordInvalid" => :validation_failed,
        "ActiveModel::ValidationError" => :validation_failed,
        "ActiveRecord::RecordNotUnique" => :conflict,
        "ActiveRecord::StaleObjectError" => :conflict,
        "ActiveRecord::RecordNotSaved" => :refused,
        "ActiveRecord::RecordNotDestroyed" => :refused
      }.freeze

      MESSAGES = {
        not_authorized: "The admin's authorization refused this.",
        not_found: "The action looked for a record that does not exist or is not available to you.",
        validation_failed: "A record is not valid. Correct what details names, and call again.",
        conflict: "The change clashes with what is stored: a duplicate, or a record that has changed meanwhile.",
        refused: "A callback on the record stopped the change."
      }.freeze

      # By whose code raised it.
      FAULTS = {
        app: "The app raised an error, which has been reported to it.",
        gem: "activeadmin_mcp itself raised an error, which has been reported to the app.",
        nil => "An error was raised, and has been reported to the app."
      }.freeze

      # To rescue one of these is to catch whatever goes wrong.
      CATCH_ALLS = %w[Exception StandardError RuntimeError ScriptError ActiveRecord::ActiveRecordError].freeze

      #: (untyped, ran: bool) -> Refusal
      def self.of(error, ran:)
        return error if error.is_a?(Refusal)

        error = unwrap(error)
        code = code_of(error)
        ending = ran ? "effects says what had already happened." : "The action was not run."
        Refusal.new(code, "#{message(error, code)} #{ending}", details(error, code))
      end

      #: (Integer) -> Refusal?
      def self.of_status(status)
        return if status < 400

        Refusal.new(status < 500 ? :refused : :failed,
                    "The action answered with HTTP status #{status}. See flash, details and effects.")
      end

      #: () -> Refusal
      def self.halted
        Refusal.new(:refused, "One of the app's callbacks stopped the action before it ran. See flash.")
      end

      #: () -> Refusal
      def self.signed_out = Refusal.new(:not_authorized, "The action asked for another sign-in. See effects.")

      #: (untyped) -> bool
      def self.unexpected?(error) = !(error in Refusal | Refusal::UnknownTool) && code_of(error) == :failed

      # Whether the `rescue_from` that will take an error was written for its kind. Rails picks the last that fits.
      #: (untyped, Controller) -> bool
      def self.foreseen?(error, controller)
        return false if !unexpected?(error) || AppError.origin(error) == :gem

        named = controller.instance.rescue_handlers.map(&:first).reverse.find do |name|
          controller.instance.class.send(:constantize_rescue_handler_class, name)&.then { |kind| error.is_a?(kind) }
        end
        !named.nil? && CATCH_ALLS.exclude?(named.delete_prefix("::"))
      end

      #: (untyped) -> Symbol
      def self.code_of(error)
        unwrap(error).class.ancestors.filter_map { |ancestor| CODES[ancestor.name] }.first || :failed
      end

      #: (untyped) -> untyped
      def self.unwrap(error) = error.is_a?(ActionView::Template::Error) ? error.cause || error : error

      #: (untyped, Symbol) -> String
      def self.message(error, code)
        case error
        when ActiveAdmin::AccessDenied then "This user lacks the permission :#{error.action}."
        when ActiveRecord::ReadOnlyError then "The action tried to write where only reading is allowed."
        else MESSAGES.fetch(code) { FAULTS.fetch(AppError.origin(error)) }
        end
      end

      #: (untyped, Symbol) -> Array[String]
      def self.details(error, code)
        record = error.try(:record) || error.try(:model) if %i[validation_failed refused].include?(code)
        record ? Effects::ValidationMessages.of(record) : []
      end
    end
  end
end
