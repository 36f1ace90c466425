# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # The checks between the app's callbacks and an action's body. ActiveAdmin authorizes only when
      # a body asks for its record, and many never do.
      #
      # This class serves actions that name no record; Member and Batch add theirs.
      class Gate
        # @rbs @agent: Access::Agent
        # @rbs @controller: untyped
        # @rbs @controls: Hash[String, untyped]
        # @rbs @policy: Policy?
        # @rbs @registration: Registration
        # @rbs @tool: Tools::Action

        # `controls` are the gem's own arguments: id, ids, scope, q and parent_id.
        #: (Tools::Action, untyped, Hash[String, untyped], Access::Agent) -> Gate
        def self.for(tool, controller, controls, agent)
          kind = tool.action.batch? ? Batch : Member if tool.finds_records?
          (kind || Gate).new(tool, controller, controls, agent)
        end

        #: (Tools::Action, untyped, Hash[String, untyped], Access::Agent) -> void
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
          Lookup.parent(@controller, @registration, @controls["parent_id"]) if @controls.key?("parent_id")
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
          on_index { |index| Reading::Question.new(index.stop.tour.reader, index.readable, { "q" => filters }, index) }
          Reading::Filters.new(@registration, @controller, @agent).check(filters)
        end

        # Nil where the resource has no index.
        #: [T] () { (Reading::Index) -> T } -> T?
        def on_index(&block)
          parent_id = @registration.parent && @controller.params[@registration.parent.to_param]
          tour = Reading::Tour.new(Reading::Reader.new(@agent), @registration, parent_id)
          return unless tour.has?("index")

          Reading::Index.open(tour, tab: @controls["scope"], filters: @controls.fetch("q", {}), &block)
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
