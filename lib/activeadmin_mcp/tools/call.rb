# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One tools/call, from the tool's name to the answer for the core.
    class Call
      # @rbs @agent: Access::Agent
      # @rbs @arguments: String
      # @rbs @catalog: Catalog
      # @rbs @name: String
      # @rbs @run: (ActionRun | BuiltIn::Write)?

      #: (Access::Agent, String, String) -> void
      def initialize(agent, name, arguments)
        @agent = agent
        @name = name
        @arguments = arguments
        @catalog = Catalog.current
      end

      #: () -> String
      def answer
        # The report waits for `around_call` to end, which may still raise or roll back.
        told = Effects::Log.preserve { @agent.act { perform } } ||
               failure(Refusal.new(:refused, "The app's around_call did not run the call."))
        Core.encode(told.is_a?(Hash) ? told : { report: told.report })
      rescue Fault => e
        # A fault in the core is the server's, unless there is a run to account for.
        raise if e.is_a?(Native::Error) && !@run

        Core.encode(interrupted(e))
      end

      private

      #: () -> untyped
      def perform
        built_in = @catalog.built_in(@name)
        return run_built_in(built_in) if built_in

        tool = @catalog.tool(@name)
        raise Refusal::UnknownTool unless tool && @agent.may_use?(tool)

        tool.read_only? ? Deadline.enforce { run(tool) } : run(tool)
      rescue Refusal::UnknownTool
        { unknown_tool: Listing.new(@agent).names }
      rescue Refusal => e
        failure(e)
      end

      #: (singleton(BuiltIn)) -> untyped
      def run_built_in(kind)
        raise Refusal::UnknownTool unless kind.read_only? || @agent.may_write?

        tool = kind.new(@agent, check(kind, nil))
        tool.is_a?(BuiltIn::Write) ? (@run = tool).tap(&:start) : { report: tool.report }
      end

      #: (Action) -> ActionRun
      def run(tool)
        request = prepare(tool)
        first = start(request)
        by_slug = request.by_slug if first.record_missing?
        by_slug ? start(by_slug) : first
      end

      #: (ActionRequest) -> ActionRun
      def start(request)
        run = @run = ActionRun.new(request, @agent)
        run.start
        run
      end

      #: (Action) -> ActionRequest
      def prepare(tool)
        checked = check(tool, (live_parts(tool) if tool.live?))
        refusal = checked["refusal"]
        raise Refusal.new(refusal["code"], refusal["error"], refusal["details"]) if refusal

        ActionRequest.new(tool, checked["controls"], checked["params"])
      rescue Refusal
        # These refusals come before any visit, and would describe the tool to a user who may not see it.
        Listing.new(@agent).check_known(tool)
        raise
      end

      # As in the browser, the form is fetched first and submitted second.
      #: (Action) -> Hash[Symbol, untyped]?
      def live_parts(tool)
        controls = check(tool, nil)["controls"].select { |name, value| locates?(tool, name, value) }
        return if tool.registration.needs_parent? && !controls.key?("parent_id") && !controls.key?("ids")

        request = ActionRequest.new(tool, controls, {})
        visit = request.visit(@agent)
        visit.look { Admin::Gates::Batch.new(tool, visit.controller, request.controls, @agent).live }
      end

      # Any other value is refused once the form is known, unless it is for a field of the same name.
      #: (Action, String, untyped) -> bool
      def locates?(tool, name, value)
        return tool.registration.tabs.any? { |tab| tab.id == value } if name == "scope"

        value.is_a?({ "ids" => Array, "q" => Hash }.fetch(name, String)) && value.present?
      end

      #: (Action | singleton(BuiltIn), untyped) -> Hash[String, untyped]
      def check(tool, live)
        @catalog.toolset.check(tool.index, @arguments, live:, most_ids: ActiveadminMcp.config.limits.batch_ids)
      end

      #: (untyped) -> Hash[Symbol, untyped]
      def interrupted(error)
        Fault.report(error) if Admin::Visit::Diagnosis.unexpected?(error)
        run = @run
        refusal = Admin::Visit::Diagnosis.of(error, ran: run&.ran? || false)
        run ? { report: run.bare_report(refusal) } : failure(refusal)
      end

      #: (Refusal) -> Hash[Symbol, untyped]
      def failure(refusal) = { report: { result: refusal.to_h, limit: ActiveadminMcp.config.limits.result_bytes } }
    end
  end
end
