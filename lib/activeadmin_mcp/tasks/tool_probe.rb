# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Calls of the built-in tools on one resource, which keep nothing and leave no audit row.
    class ToolProbe
      # @rbs @agent: Admin::Agent
      # @rbs @fixed: Hash[Symbol, String?]

      #: (Admin::Agent, Admin::Registration, ?String?) -> void
      def initialize(agent, registration, parent_id = nil)
        @agent = agent
        @fixed = { resource: registration.name, parent_id: }
      end

      # The result before it is cut to size, with any error that was `raised`.
      #: (String, **untyped) -> Hash[Symbol, untyped]
      def call(name, **arguments)
        tool = Admin::Catalog.current.built_ins.find { |one| one.tool_name == name }
        checked = Tools::Arguments.new(tool.index, JSON.generate({ **@fixed, **arguments }.compact))
        run = tool.prepare(Admin::CallContext.new(@agent), checked, Admin::Writing::Checkpoint.closed)
        # In a probe of its own, since on PostgreSQL a statement that fails breaks its transaction.
        raised = ReportedErrors.last_in { @agent.in_sandbox(:probe) { run.perform } }
        run.result.data_with_named_rows.merge({ raised: }.compact)
      end
    end
  end
end
