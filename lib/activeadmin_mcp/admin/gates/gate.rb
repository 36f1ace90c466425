# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # The checks between the app's callbacks and an action's body. ActiveAdmin authorizes only when
      # a body asks for its record, and many never do.
      #
      # This class serves actions that name no record; Member and Batch add theirs.
      class Gate
        # @rbs @agent: Agent
        # @rbs @controller: Controller
        # @rbs @controls: Hash[String, untyped]
        # @rbs @policy: Policy?
        # @rbs @registration: Registration
        # @rbs @tool: ExposedAction

        OTHER_ROWS = "q would select other rows in this action, where Ransack reads it, than it does in query. " \
                     "Use other filters, such as id_in."

        # `controls` are the gem's own arguments: id, ids, scope, q and parent_id.
        #: (ExposedAction, untyped, Hash[String, untyped], Agent) -> Gate
        def self.for(tool, controller, controls, agent)
          kind = tool.action.batch? ? Batch : Member if tool.finds_records?
          (kind || Gate).new(tool, controller, controls, agent)
        end

        #: (ExposedAction, untyped, Hash[String, untyped], Agent) -> void
        def initialize(tool, controller, controls, agent)
          @tool = tool
          @controller = controller
          @controls = controls
          @agent = agent
          @registration = tool.registration
        end

        # Gives the records that the action is for, or raises a Refusal.
        #: () -> Array[untyped]
        def pass
          RecordLookup.parent(@controller, @registration, @controls["parent_id"]) if @controls.key?("parent_id")
          check_filters
          records = find_records
          authorize(records)
          check_menu
          @tool.permission&.check(@controller, permission_subject(records))
          records.map { |record| Admin.undecorate(record) }
        rescue Refusal, ActiveAdmin::AccessDenied, ActiveRecord::RecordNotFound
          conceal_hidden_tool
          raise
        end

        # A tool that tools/list leaves out must not give itself away by how it refuses.
        #: () -> void
        def conceal_hidden_tool
          raise Refusal::UnknownTool, policy.why_hidden if policy.refuses_always?
        end

        private

        #: () -> Policy
        def policy = @policy ||= Policy.new(@tool, @controller)

        # They must be ones that `query` would take, and that Ransack will not drop.
        #: () -> void
        def check_filters
          filters = @controls["q"].presence or return
          ransack = Reading::RansackCheck.new(@registration, @controller, @agent)
          compared = on_index do |index|
            plan = Reading::QueryPlan.new(index, { "q" => filters })
            ransack.check(filters)
            compare_rows(index.rows, plan.rows(index).first, ransack)
          end
          ransack.check(filters) unless compared
        end

        # The body hands `q` to Ransack, whose version and the app's ransackers may give it another meaning.
        #: (Records::Rows, Records::Rows, Reading::RansackCheck) -> bool
        def compare_rows(rows, meant, ransack)
          return true unless rows.keyed?

          found = rows.with(ransack.apply(rows.relation, StoredFilters.of(@registration.model, @controls["q"])))
          return true if meant.within?(found) && found.within?(meant)

          raise Refusal.invalid_arguments([OTHER_ROWS])
        end

        # Nil where the resource has no index.
        #: [T] () { (Reading::Index) -> T } -> T?
        def on_index(&block)
          parent_id = @registration.parent && @controller.params[@registration.parent.to_param]
          opener = PageOpener.new(CallContext.new(@agent), @registration, parent_id)
          return unless opener.has?("index")

          Reading::Index.open(opener, tab: @controls["scope"], filters: @controls.fetch("q", {}), &block)
        end

        #: () -> Array[untyped]
        def find_records = []

        #: (Array[untyped]) -> void
        def authorize(_records)
          raise policy.refusal unless policy.allows?(policy.general_subject)
        end

        #: () -> void
        def check_menu = nil

        #: (Array[untyped]) -> untyped
        def permission_subject(_records) = nil
      end
    end
  end
end
