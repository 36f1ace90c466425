# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A visit to a namespace itself: its route constraints, the app's callbacks and its authentication
    # method, with no resource's own. A listing passes it once, because a before_action may write.
    class NamespaceVisit
      # @rbs @agent: Agent
      # @rbs @namespace: untyped
      # @rbs @routes: Array[untyped]

      #: (Agent, Array[Registration], Routes) -> void
      def initialize(agent, registrations, routes)
        @agent = agent
        @namespace = registrations.fetch(0).namespace
        plainest = routes.plainest(registrations.map(&:controller))
        @routes = plainest ? routes.alternatives(plainest) : []
      end

      # Yields from inside the namespace, or raises the Refusal that kept this user out.
      #: [T] () { (Visit) -> T } -> T
      def pass
        raise Refusal.turned_away if @routes.empty?

        ids = @routes.fetch(0).required_parts.grep(/(\A|_)id\z/).excluding(*@agent.request.path_parameters.keys)
        destination = Destination.new(@routes, action: "index", ids: ids.index_with("0"))
        visit = Visit.new(@agent, @namespace, blank_page, destination)
        visit.probe { yield visit }
      end

      private

      #: () -> untyped
      def blank_page
        page = ActiveAdmin::Page.new(@namespace, "MCP", {})
        controller = ActiveAdmin::PageController.new
        controller.define_singleton_method(:active_admin_config) { page }
        # The adapter is asked about each tool, and has never heard of this page.
        controller.define_singleton_method(:authorize_access!) { true }
        Controller.new(controller)
      end
    end
  end
end
