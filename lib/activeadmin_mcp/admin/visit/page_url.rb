# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # An address on the MCP page, for a request to the engine. Nobody is signed in yet, so the app's own URL options
    # cannot be asked for.
    module PageUrl
      #: (untyped, String, ?String?) -> String
      def self.of(request, action, namespace = nil)
        routes = Catalog.current.routes
        names = ActiveadminMcp.config.namespaces
        name = names.find { |one| one.to_s == namespace } || names.first
        route = routes.to(McpPage.of(ActiveAdmin.application.namespaces[name]).controller, action, "get").fetch(0)
        destination = Destination.new([route], action:, ids: {})
        path = destination.path(route, destination.path_parameters(route, request.path_parameters))
        "#{request.base_url}#{request.original_script_name}#{path}"
      end
    end
  end
end
