# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # An action's `permission:`. It is asked last, so it can only narrow what the admin allows.
    class Permission
      # @rbs @callable: untyped
      # @rbs @takes_argument: bool

      POSITIONAL = %i[req opt rest].freeze

      #: (untyped, has_subject: bool) -> void
      def initialize(callable, has_subject:)
        @callable = callable
        @takes_argument = has_subject &&
                          OptionData.signature(callable).parameters.any? { |type, _| POSITIONAL.include?(type) }
      end

      #: () -> bool
      def takes_argument? = @takes_argument

      #: (untyped, ?untyped) -> bool
      def grants?(controller, subject = nil) = reason(controller, subject).nil?

      #: (untyped, untyped) -> void
      def check(controller, subject)
        reason = begin
          reason(controller, subject)
        rescue AppError => e
          AppError.report(e)
          "This action's permission check raised an error, which has been reported to the app."
        end
        raise Refusal.new(:not_permitted, reason) if reason
      end

      private

      #: (untyped, untyped) -> String?
      def reason(controller, subject)
        verdict = controller.evaluate(@callable, *(takes_argument? ? [subject] : []))
        return if verdict && !verdict.is_a?(String)

        verdict.presence || "This action is not permitted here."
      end
    end
  end
end
