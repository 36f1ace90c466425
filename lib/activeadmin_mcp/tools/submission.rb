# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One visit that runs a resource's own create, update or destroy, and what it was seen to do.
    class Submission
      # @rbs @agent: Access::Agent
      # @rbs @callbacks: Effects::Log
      # @rbs @effects: EffectsSummary
      # @rbs @registration: Admin::Registration
      # @rbs @secrets: Secrets
      # @rbs @written_in: Array[untyped]?

      attr_reader :visit #: Admin::Visit
      attr_reader :log #: Effects::Log

      # `secrets` are those of the resource that the call is about.
      #: (Access::Agent, Admin::Registration, Admin::Visit::Destination, Secrets) -> void
      def initialize(agent, registration, destination, secrets)
        @agent = agent
        @registration = registration
        @secrets = secrets
        destination.log_filters = secrets.log_filters(destination.form)
        @visit = Admin::Visit.new(agent, registration.namespace, registration.controller.new, destination)
        @log = Effects::Log.new
        @callbacks = Effects::Log.new
        @effects = EffectsSummary.new(@log, secrets)
        Admin::Reading::Stop.skip_form(controller)
      end

      #: () -> untyped
      def controller = visit.controller

      # `gate` gives the records that the body is for, and `checkpoint` is shown them; either may raise. After
      # the body, the block reads the database, while any tenant that an around_action has set still holds.
      #: (untyped, untyped) { () -> void } -> void
      def run(gate, checkpoint)
        @effects.run(visit, @callbacks) do |body|
          subjects = gate.call
          @effects.follow(visit, @registration, @agent, subjects) do
            checkpoint.call(subjects)
            log.watch { body.call }
          end
          @written_in = log.standing_transactions
          yield
        end
        @effects.teach_secrets([resource, *@callbacks.loaded_records, *log.loaded_records])
      end

      # The controller's own record, with any errors.
      #: () -> untyped
      def resource = Admin.undecorate(controller.send(:get_resource_ivar))

      # The first record of the resource's model that the body created, preferring the controller's own.
      #: () -> untyped
      def created
        made = log.created(@registration.model)
        made.find { |record| record.equal?(resource) } || made.first
      end

      #: () -> Array[String]
      def errors
        own = Effects::ValidationMessages.of(resource).presence if resource.respond_to?(:errors)
        own || log.rejections.select { |record, _| record.is_a?(@registration.model) }.values.flatten.uniq
      end

      # What an exception, a callback or a status says against it. The block may know a better reason than a status.
      #: () { () -> Refusal? } -> Refusal?
      def refusal
        return Refusal.new(:refused, "A callback on the record stopped the save. Nothing was saved.") if aborted?

        visit.error || !visit.ran? ? visit.refusal : yield || visit.refusal
      end

      # A transaction of the app's own round the body may be rolled back after the database was read.
      #: () -> bool
      def undone? = !@written_in.to_a.all? { |transaction| Effects::Log.stands?(transaction) }

      #: () -> bool
      def record_missing? = !visit.ran? && @registration.missing_in?(visit.error)

      #: () -> Hash[Symbol, untyped]
      def account
        return {} unless visit.dispatched?

        effects = visit.halted? ? EffectsSummary.new(@callbacks, @secrets) : @effects
        { flash: Admin::Reading::PageText.of_flash(visit.request.flash.to_hash, @secrets), effects: effects.to_h }
      end

      #: () -> Integer
      def changed_records = (visit.halted? ? @callbacks : log).changed_records

      private

      # A save that is aborted leaves no errors, so Responders takes it for a success and looks for its URL.
      #: () -> boolish
      def aborted?
        error = visit.error
        return false unless error.is_a?(NoMethodError) && error.name.to_s.end_with?("_url")

        visit.ran? && log.writes.zero? && raised_by_responder?(error)
      end

      # The app's own code, or a library's callback, may miss a method of such a name too.
      #: (untyped) -> bool
      def raised_by_responder?(error)
        origin = error.backtrace.find { |frame| frame.exclude?("method_missing") }
        error.receiver.equal?(controller) && origin.include?("/action_dispatch/routing/polymorphic_routes.rb")
      rescue ArgumentError
        # One that was raised by hand has no receiver.
        false
      end
    end
  end
end
