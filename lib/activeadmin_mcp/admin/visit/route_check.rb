# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Dispatching to a controller skips the router, and with it the constraints that many apps
    # guard their admin with. This asks the router where it would really send the request.
    class RouteCheck
      # @rbs @destination: Destination
      # @rbs @outer_parameters: Hash[Symbol, untyped]
      # @rbs @request: untyped
      # @rbs @script_name: String

      #: (untyped, Destination) -> void
      def initialize(request, destination)
        @request = request
        @destination = destination
        @script_name = request.script_name
        @outer_parameters = request.path_parameters
      end

      # Leaves the request pointed at the route that it passed.
      #: () -> bool
      def pass?
        @destination.usable_routes(@outer_parameters).any? do |route|
          parameters = @destination.path_parameters(route, @outer_parameters)
          path = @destination.path(route, parameters)
          next false if ActiveadminMcp.config.route_constraints && !leads_there?(route, path)

          point_at(path, parameters)
          # Rails checks their encoding here.
          @request.path_parameters = parameters
          # Some actions redirect straight to the referer.
          @request.set_header("HTTP_REFERER", "#{@request.base_url}#{@script_name}#{File.dirname(path)}")
          true
        end
      end

      private

      # An app's extra route may take the same path to the same action.
      #: (untyped, String) -> bool
      def leads_there?(route, path)
        found = winner(path) or return false
        found.equal?(route) || @destination.reached_by?(route, @request.path_parameters)
      end

      # Rails' own recognize_path looks past a redirect that is drawn in front of the admin.
      #: (String) -> untyped
      def winner(path)
        point_at(path, {})
        Rails.application.routes.router.recognize(@request) do |route, parameters|
          point_at(path, parameters)
          # An app that is mounted in front passes on the paths that it does not know.
          return route if route.path.anchored && route.app.matches?(@request)
        end
        nil
      end

      #: (String, Hash[Symbol, untyped]) -> void
      def point_at(path, parameters)
        @request.script_name = @script_name
        @request.path_info = path
        @request.delete_header("action_dispatch.request.parameters")
        @request.set_header(ActionDispatch::Http::Parameters::PARAMETERS_KEY, parameters)
      end
    end
  end
end
