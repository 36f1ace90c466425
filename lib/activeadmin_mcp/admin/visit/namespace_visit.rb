# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A visit to a namespace itself: its route constraints, the app's callbacks and its authentication
    # method, with no resource's own. A listing passes it once, because a before_action may write.
    class NamespaceVisit
      # @rbs @agent: Agent
      # @rbs @namespace: untyped
      # @rbs @routes: Array[untyped]

      # Prepended to ActiveAdmin's page controller. Outside such a visit, each hook only calls `super`.
      module BlankPage
        # @rbs @_mcp_blank_page: untyped

        #: () -> untyped
        def active_admin_config = @_mcp_blank_page || super

        private

        # The adapter is asked about each tool, and has never heard of this page.
        #: () -> untyped
        def authorize_access! = @_mcp_blank_page ? true : super
      end

      #: (Agent, Array[Registration], Routes) -> void
      def initialize(agent, registrations, routes)
        @agent = agent
        @namespace = registrations.fetch(0).namespace
        @routes = Catalog.current.once([NamespaceVisit, registrations]) do
          routes.plainest(registrations.map(&:controller))&.then { |plainest| routes.alternatives(plainest) } || []
        end
      end

      # Yields from inside the namespace, or raises the Refusal that kept this user out.
      #: [T] () { (Visit) -> T } -> T
      def pass
        raise Refusal.turned_away if @routes.empty?

        ids = @routes.fetch(0).required_parts.grep(/(\A|_)id\z/).excluding(*@agent.request.path_parameters.keys)
        destination = Destination.new(@routes, action: "index", ids: ids.index_with("0"))
        visit = Visit.new(@agent, stock, blank_page, destination)
        visit.probe { yield visit }
      end

      private

      #: () -> StockController
      def stock
        controller = ActiveAdmin::PageController
        key = [StockController, @namespace, controller._process_action_callbacks]
        Catalog.current.once(key) { StockController.new(controller, @namespace) }
      end

      #: () -> Controller
      def blank_page
        page = Catalog.current.once([NamespaceVisit, @namespace]) { ActiveAdmin::Page.new(@namespace, "MCP", {}) }
        Controller.new(ActiveAdmin::PageController.new).tap { |controller| controller[:_mcp_blank_page] = page }
      end
    end
  end
end
