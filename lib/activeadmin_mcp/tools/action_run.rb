# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One attempt at an exposed action.
    class ActionRun
      # @rbs @checkpoint: Admin::Writing::Checkpoint
      # @rbs @context: Admin::CallContext
      # @rbs @outcome: ActionOutcome
      # @rbs @refusal: Refusal?
      # @rbs @tool: Admin::ExposedAction

      attr_reader :arguments #: Arguments
      attr_reader :execution #: Admin::Writing::Execution?

      #: (Admin::ExposedAction, Admin::CallContext, Arguments, Admin::Writing::Checkpoint) -> void
      def initialize(tool, context, arguments, checkpoint)
        @tool = tool
        @context = context
        @arguments = arguments
        @checkpoint = checkpoint
      end

      #: () -> void
      def perform
        raise Refusal::UnknownTool unless @context.agent.may_use?(@tool)

        @tool.read_only? ? Deadline.enforce { submit } : submit
      rescue Refusal => e
        raise unless @tool.form?

        # What a form says of its choices may quote a record that its page has loaded.
        @context.collect_secrets(@tool.registration)
        @refusal = e
      end

      #: () -> Result
      def result = @refusal&.then { |refusal| failure(refusal) } || @outcome.result.merge({}, secrets: secrets.to_h)

      #: (Refusal) -> Result
      def failure(refusal) = Result.failure(refusal).merge(execution&.bare_account || {}, secrets: secrets.to_h)

      # Only a form can say that one of its attributes is no password.
      #: () -> Hash[Symbol, untyped]
      def concealment = { secrets: secrets.to_h, **(@tool.form? ? secrets.form_names || { harmless: [] } : {}) }

      #: () -> bool
      def offered? = Listing.new(@context.agent).names.include?(@tool.name)

      private

      #: () -> Admin::Secrets
      def secrets = @context.secrets(@tool.registration)

      #: () -> void
      def submit
        controls, in_url = checked_controls
        begin
          Admin::UrlIds.new(@tool.registration).try_each(in_url) { |ids| execute(submission_for(controls, ids)) }
        rescue Admin::NotFound::InUrl
          raise Admin::NotFound.for_action(@tool, controls)
        end
      end

      #: (Hash[String, untyped], Hash[Symbol, String]) -> Admin::Writing::ActionSubmission
      def submission_for(controls, ids)
        params = @tool.form? ? arguments.params.except("attributes") : arguments.params
        filled = fill_form(controls, ids) if @tool.form?
        return Admin::Writing::ActionFormSubmission.new(filled, controls, params, ids) if filled

        Admin::Writing::ActionSubmission.new(@context, @tool, controls, params, ids)
      end

      # A retry needs only the gates, since the first call may have taken the form off its page.
      #: (Hash[String, untyped], Hash[Symbol, String]) -> Admin::Forms::FilledForm?
      def fill_form(controls, ids)
        opener = Admin::PageOpener.new(@context, @tool.registration)
        filler = Admin::Writing::ActionFormFiller.new(opener, arguments.params.fetch("attributes", "{}"))
        filler.fill_for(@tool, controls, ids)
      rescue Refusal => e
        return if @checkpoint.closed? && %w[not_available refused].include?(e.code)

        # The page may refuse before the gates do, and would give away a tool that this user may not see.
        Listing.new(@context.agent).check_known(@tool)
        raise
      end

      #: (Admin::Writing::ActionSubmission) -> void
      def execute(submission)
        started = @execution = Admin::Writing::Execution.new(@context, submission)
        started.run(@checkpoint, recheck: !arguments.key.nil?) { submission.note_undo(started) }
        raise Admin::NotFound::InUrl.new("", []) if started.record_missing?

        @outcome = ActionOutcome.new(@tool, submission, started).tap(&:read_response)
      end

      # The gem's own arguments, as the gates take them and as they go into the URL.
      #: () -> [Hash[String, untyped], Hash[String, untyped]]
      def checked_controls
        @arguments = arguments.with_live(live_parts) if @tool.live?
        arguments.refusal&.then { |refusal| raise refusal }
        Admin::IncomingFile.check(@context.agent, arguments.params) if @tool.takes_files?
        controls = resolve_ids(arguments.controls)
        [controls, Admin::Writing::ActionSubmission.in_url(@tool, controls)]
      rescue Refusal
        # These refusals come before any visit, and would describe the tool to a user who may not see it.
        Listing.new(@context.agent).check_known(@tool)
        raise
      end

      # As in the browser, the form is fetched first and submitted second.
      #: () -> untyped
      def live_parts
        given = arguments.controls.select { |name, value| locates?(name, value) }
        return if @tool.registration.needs_parent? && !given.key?("parent_id") && !given.key?("ids")

        controls = resolve_ids(given)
        Admin::Writing::ActionSubmission.new(@context, @tool, controls, {}).probe do |controller|
          Admin::Gates::Batch.new(@tool, controller, controls, @context.agent).live
        end
      end

      #: (Hash[String, untyped]) -> Hash[String, untyped]
      def resolve_ids(controls)
        resolved = Admin::Ids::Resolver.new(@context, @tool.registration).resolve(controls)
        # Under `lookup: false`, only the body knows what a bare value means.
        !@tool.finds_records? && resolved["id"]&.spelling&.bare? ? resolved.merge(controls.slice("id")) : resolved
      end

      # Any other value is refused once the form is known, unless it is for a field of the same name.
      #: (String, untyped) -> bool
      def locates?(name, value)
        return @tool.registration.tabs.any? { |tab| tab.id == value } if name == "scope"

        value.is_a?({ "ids" => Array, "q" => Hash }.fetch(name, String)) && value.present?
      end
    end
  end
end
