# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One try at a call: through the app's `around_call` and the gates, and past the checkpoint to the body.
    class Attempt
      # @rbs @agent: Access::Agent
      # @rbs @call: Call
      # @rbs @read: BuiltIn?

      attr_reader :checkpoint #: Safeguards::Checkpoint
      attr_reader :run #: (ActionRun | BuiltIn::Write)?
      # The arguments as they were understood with a live form.
      attr_reader :live_arguments #: String?

      #: (Call, Safeguards::Checkpoint) -> void
      def initialize(call, checkpoint)
        @call = call
        @agent = call.agent
        @checkpoint = checkpoint
      end

      #: () -> Answer
      def answer
        # The report waits for `around_call` to end, which may still raise or roll back.
        told = Effects::Log.preserve { @agent.act { perform } } ||
               Answer.refusal(:refused, "The app's around_call did not run the call.")
        told.is_a?(Answer) ? told : Answer.of(told.report)
      rescue Fault => e
        # A fault in the core is the server's, unless there is a run to account for.
        raise if e.is_a?(Native::Error) && !@run

        interrupted(e)
      end

      #: () -> Array[Effects::Log]
      def logs = (@read || run)&.logs.to_a

      private

      #: () -> untyped
      def perform
        tool = @call.tool
        return run_built_in(tool) if tool.is_a?(Class)
        raise Refusal::UnknownTool unless tool && @agent.may_use?(tool)

        tool.read_only? ? Deadline.enforce { run_action(tool) } : run_action(tool)
      rescue Refusal::UnknownTool => e
        Rails.logger&.info("[activeadmin_mcp] #{e.message}") if e.message.present?
        Answer.unknown_tool(Listing.new(@agent).names, hidden: !@call.tool.nil?)
      rescue Refusal => e
        Answer.failure(e)
      end

      #: (untyped) -> untyped
      def run_built_in(kind)
        return Answer.of((@read = kind.new(@agent, @call.checked)).report) if kind.read_only?
        raise Refusal::UnknownTool unless @agent.may_write?

        (@run = kind.new(@agent, @call.checked)).tap { |tool| tool.start(checkpoint) }
      end

      #: (Action) -> ActionRun
      def run_action(tool)
        request = prepare(tool)
        first = start(request)
        by_slug = request.by_slug if first.record_missing?
        by_slug ? start(by_slug) : first
      end

      #: (ActionRequest) -> ActionRun
      def start(request)
        run = @run = ActionRun.new(request, @agent)
        run.start(checkpoint, recheck: !@call.key.nil?)
        run
      end

      #: (Action) -> ActionRequest
      def prepare(tool)
        checked = tool.live? ? @call.check(live_parts(tool)) : @call.checked
        @live_arguments = checked.dig("intent", "arguments")
        refusal = checked["refusal"]
        raise Refusal.new(refusal["code"], refusal["error"], refusal["details"]) if refusal

        ActionRequest.new(tool, settle(tool, checked["controls"]), checked["params"])
      rescue Refusal
        # These refusals come before any visit, and would describe the tool to a user who may not see it.
        Listing.new(@agent).check_known(tool)
        raise
      end

      # As in the browser, the form is fetched first and submitted second.
      #: (Action) -> Hash[Symbol, untyped]?
      def live_parts(tool)
        controls = @call.checked["controls"].select { |name, value| locates?(tool, name, value) }
        return if tool.registration.needs_parent? && !controls.key?("parent_id") && !controls.key?("ids")

        request = ActionRequest.new(tool, settle(tool, controls), {})
        visit = request.visit(@agent)
        visit.look { Admin::Gates::Batch.new(tool, visit.controller, request.controls, @agent).live }
      end

      #: (Action, Hash[String, untyped]) -> Hash[String, untyped]
      def settle(tool, controls)
        settled = Admin::Ids::Resolver.new(Admin::Reading::Reader.new(@agent), tool.registration).settle(controls)
        # Under `lookup: false`, only the body knows what a bare value means.
        !tool.finds_records? && settled["id"]&.spelling&.bare? ? settled.merge(controls.slice("id")) : settled
      end

      # Any other value is refused once the form is known, unless it is for a field of the same name.
      #: (Action, String, untyped) -> bool
      def locates?(tool, name, value)
        return tool.registration.tabs.any? { |tab| tab.id == value } if name == "scope"

        value.is_a?({ "ids" => Array, "q" => Hash }.fetch(name, String)) && value.present?
      end

      #: (untyped) -> Answer
      def interrupted(error)
        Fault.report(error) if Admin::Visit::Diagnosis.unexpected?(error)
        run = @run
        refusal = Admin::Visit::Diagnosis.of(error, ran: run&.ran? || false)
        run ? Answer.of(run.bare_report(refusal)) : Answer.failure(refusal)
      end
    end
  end
end
