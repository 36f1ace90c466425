# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The tools that one agent is offered.
    class Listing
      # @rbs @agent: Access::Agent
      # @rbs @catalog: Catalog

      #: (Access::Agent) -> void
      def initialize(agent)
        @agent = agent
        @catalog = Catalog.current
      end

      #: () -> String
      def answer = @catalog.toolset.list(@agent.act { offered(&:live).transform_keys(&:index) } || {})

      #: () -> Array[String]
      def names = offered { nil }.keys.map(&:name)

      # Raises what a caller must be told instead of anything about this tool's arguments.
      #: (Action) -> void
      def check_known(tool)
        hidden = door([tool]).pass do |visit|
          Admin::Offer.new(tool, visit, Admin::StandIn.build(visit, tool.registration)).hidden_by_adapter?
        end
        raise Refusal::UnknownTool if hidden
      end

      private

      # Each listed tool, with what the block makes of its offer.
      #: () { (Admin::Offer) -> untyped } -> Hash[Action, untyped]
      def offered(&describe)
        usable = @catalog.tools.select { |tool| @agent.may_use?(tool) }
        usable.group_by { |tool| tool.registration.namespace }.each_value.with_object({}) do |tools, offers|
          offers.merge!(door(tools).pass { |visit| offered_inside(visit, tools, &describe) })
        rescue Refusal
          # A namespace that keeps this user out offers nothing.
          next
        end
      end

      #: (Admin::Visit, Array[Action]) { (Admin::Offer) -> untyped } -> Hash[Action, untyped]
      def offered_inside(visit, tools)
        controllers = {} #: Hash[Admin::Registration, untyped]
        tools.each_with_object({}) do |tool, offers|
          controller = controllers[tool.registration] ||= Admin::StandIn.build(visit, tool.registration)
          offer = Admin::Offer.new(tool, visit, controller)
          offers[tool] = yield offer if offer.listed?
        rescue ActiveAdmin::AccessDenied
          next
        rescue Fault => e
          Fault.report(e)
        end
      end

      #: (Array[Action]) -> Admin::Door
      def door(tools) = Admin::Door.new(@agent, tools.map(&:registration).uniq, @catalog.routes)
    end
  end
end
