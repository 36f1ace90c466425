# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The base of the gem's own tools. Each file in built_ins/ declares one, and an instance is one attempt at a call.
    class BuiltIn
      # @rbs @checkpoint: Admin::Writing::Checkpoint
      # @rbs @registration: Admin::Registration?
      # @rbs @result: Result

      extend Declaration

      UNDONE = "The app rolled the change back after making it. See effects."

      attr_reader :context #: Admin::CallContext
      attr_reader :arguments #: Arguments
      attr_reader :execution #: Admin::Writing::Execution?
      # The arguments, with their ids resolved.
      attr_reader :params #: Hash[String, untyped]

      #: () -> Array[singleton(BuiltIn)]
      def self.all = BuiltIns.constants.map { |name| BuiltIns.const_get(name) }

      #: (Admin::CallContext, Arguments, Admin::Writing::Checkpoint) -> _Run
      def self.prepare(context, arguments, checkpoint) = new(context, arguments, checkpoint)

      #: (Admin::CallContext, Arguments, Admin::Writing::Checkpoint) -> void
      def initialize(context, arguments, checkpoint)
        @context = context
        @arguments = arguments
        @checkpoint = checkpoint
        @params = arguments.params
      end

      #: () -> void
      def perform
        raise Refusal::UnknownTool unless tool.read_only? || context.agent.may_write?

        check_arguments
        @result = tool.read_only? ? Deadline.enforce { context.log.watch { call } } : call
      rescue Refusal => e
        @result = failure(execution&.ran? ? e : unless_turned_away(e))
      end

      # It waits until the app's `around_call` has ended, which may still roll back.
      #: () -> Result
      def result
        undone = @result.outcome == "ok" && execution&.undone?
        undone ? failure(Refusal.new(:refused, UNDONE)) : with_account(@result)
      end

      #: (Refusal) -> Result
      def failure(refusal) = with_account(Result.failure(refusal))

      # Only a form can say that an attribute is no password.
      #: () -> Hash[Symbol, untyped]
      def concealment
        secrets = (@registration || tool.registration_in(arguments))&.then { |found| context.secrets(found) }
        { secrets: secrets&.to_h, **(secrets&.form_names || { harmless: [] }) }
      end

      #: () -> boolish
      def offered?
        found = @registration or return false
        !tool.obstacle(found) && context.in_namespace([found]) { |visit| tool.offered?(visit, found) }
      rescue Refusal
        false
      end

      private

      #: () -> Result
      def call = raise(NotImplementedError)

      #: () -> singleton(BuiltIn)
      def tool = self.class

      #: () -> void
      def check_arguments
        # A user whom the admin turns away is told that instead.
        arguments.refusal&.then { |refusal| raise refusal if resources.admitted }
        if params.slice("id", "parent_id").any?
          @params = Admin::Ids::Resolver.new(context, registration).resolve(params)
        end
        check_writable if !tool.read_only? && params.key?("resource")
      end

      #: () -> void
      def check_writable
        tool.check_available(registration)
        return if !arguments.dry_run? || tool.previews?(registration)

        raise Refusal.invalid_arguments(["dry_run cannot be used: #{registration.name} does not declare it."])
      end

      # The same reply whether or not a controller got as far as looking, which would tell what exists.
      #: (Result) -> Result
      def with_account(result)
        found = @registration or return result
        unseen = result.outcome == "not_found" && result.data.key?(:flash)
        whole = unseen ? result : result.merge(execution&.account || {})
        context.collect_secrets(found) if whole.data.key?(:flash)
        whole.merge({}, secrets: context.secrets(found).to_h)
      end

      # Some refusals come before any visit, and would describe a resource to a user who may not see it.
      #: (Refusal) -> Refusal
      def unless_turned_away(refusal)
        unless %w[not_authorized timeout failed].include?(refusal.code)
          @registration&.then { |found| context.admit(found) }
        end
        refusal
      rescue Refusal => e
        e
      end

      # Gives the block's value, which is worked out from inside the visit, and then the execution.
      #: (Admin::Writing::_Submission) { (Admin::Writing::Execution) -> untyped }
      #   -> [untyped, Admin::Writing::Execution]
      def execute(submission)
        started = @execution = Admin::Writing::Execution.new(context, submission)
        [started.run(@checkpoint, recheck: !arguments.key.nil?) { yield started }, started]
      end

      #: () -> ResourceFinder
      def resources = ResourceFinder.new(context)

      #: () -> Admin::Registration
      def registration = @registration ||= resources.find(params.fetch("resource"))

      #: () -> String?
      def parent_id
        return params["parent_id"] if registration.parent || !params["parent_id"]

        raise Refusal.invalid_arguments(["parent_id cannot be used: #{registration.name} has no parent."])
      end

      #: () -> Integer
      def offset = params.fetch("offset", 0).to_i

      #: () -> bool
      def table? = params["format"] == "table"

      # A nested resource's covers all of its parents, unless one is given.
      #: () -> Admin::PageOpener
      def index_opener = Admin::PageOpener.new(context, registration, parent_id)

      #: () -> Admin::PageOpener
      def collection_opener
        if registration.needs_parent? && !parent_id
          raise Refusal.invalid_arguments(["parent_id is required: give the #{registration.parent_name}'s id."])
        end

        index_opener
      end

      #: [T] () { (Admin::PageOpener) -> T } -> T
      def record_opener(&) = Admin::PageOpener.to_record(context, registration, params.fetch("id"), parent_id, &)

      #: [T] (?view: bool) { (Admin::Reading::RecordPage) -> T } -> T
      def record_page(view: false, &block)
        id = params.fetch("id")
        form_fields = Admin::Forms::FormPage.shown_names(id)
        Admin::Reading::RecordPage.open(context, registration, id:, parent_id:, form_fields:, view:, &block)
      end

      # Nil where the key is itself a secret.
      #: (untyped) -> untyped
      def id_of(record)
        return if context.rule(registration).withheld.intersect?(Array(record.class.primary_key))

        Records::Value.encode(record.id)
      end
    end
  end
end
