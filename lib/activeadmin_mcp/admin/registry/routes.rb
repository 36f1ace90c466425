# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The app's routes by controller. Paths come from here, because ActiveAdmin's own route builder
    # knows nothing of custom actions or of segments such as a locale.
    class Routes
      # @rbs @by_action: Hash[String, Hash[String, Array[untyped]]]
      # @rbs @plainest: Hash[String, untyped]

      #: () -> void
      def initialize
        by_controller = Rails.application.routes.routes.group_by { |route| route.defaults[:controller] }
        # ActiveAdmin's own route comes before an app's extra one that sets a tab or a filter.
        by_controller.transform_values! { |routes| routes.sort_by.with_index { |route, at| [route.defaults.size, at] } }
        @by_action = by_controller.transform_values { |routes| routes.group_by { |route| route.defaults[:action] } }
        @plainest = by_controller.transform_values { |routes| routes.min_by { |route| rank(route) } }
      end

      # The route to any of these controllers that needs the fewest ids.
      #: (Array[untyped]) -> untyped
      def plainest(controllers)
        controllers.filter_map { |one| @plainest[one.controller_path] }.min_by { |route| rank(route) }
      end

      #: (untyped, String, String) -> Array[untyped]
      def to(controller, action, verb)
        @by_action.dig(controller.controller_path, action).to_a.select { |route| route.verb.casecmp?(verb) }
      end

      # A route, and any others that draw the same action under other constraints.
      #: (untyped) -> Array[untyped]
      def alternatives(route)
        @by_action.dig(*route.defaults.values_at(:controller, :action)).select do |other|
          other.verb == route.verb && other.required_parts == route.required_parts
        end
      end

      # Whether the router sends every request for a route there: it has no constraint, and none in front takes
      # its path.
      #: (untyped) -> bool
      def unconditional?(route)
        (route.required_parts - [:id]).empty? && route.requirements.except(:controller, :action).empty? &&
          route.constraints.empty? && route.app.is_a?(ActionDispatch::Routing::RouteSet::Dispatcher) &&
          !shadowed?(route)
      end

      private

      #: (untyped) -> bool
      def shadowed?(route)
        in_front = Rails.application.routes.routes.take_while { |other| !other.equal?(route) }
        path = route.format({ id: "0" })
        in_front.any? do |other|
          # A route for some ids only would not match this one.
          same = other.path.spec.to_s == route.path.spec.to_s || (other.path.anchored && other.path.match(path))
          same && (other.verb.empty? || other.verb.include?(route.verb))
        end
      end

      #: (untyped) -> Integer
      def rank(route) = (route.required_parts.size * 2) + (route.defaults[:action] == "index" ? 0 : 1)
    end
  end
end
