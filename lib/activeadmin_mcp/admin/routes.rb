# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The app's routes by controller. Paths come from here, because ActiveAdmin's own route builder
    # knows nothing of custom actions or of segments such as a locale.
    class Routes
      # @rbs @by_controller: Hash[String, Array[untyped]]

      #: () -> void
      def initialize
        @by_controller = Rails.application.routes.routes.group_by { |route| route.defaults[:controller] }
      end

      #: (untyped) -> Array[untyped]
      def of(controller) = @by_controller.fetch(controller.controller_path, [])

      #: (untyped, String, String) -> Array[untyped]
      def to(controller, action, verb)
        of(controller).select { |route| route.defaults[:action] == action && route.verb == verb.upcase }
      end

      # A route, and any others that draw the same action under other constraints.
      #: (untyped) -> Array[untyped]
      def alternatives(route)
        likeness = ->(one) { [one.defaults[:action], one.verb, one.required_parts] }
        @by_controller.fetch(route.defaults[:controller]).select do |other|
          likeness.call(other) == likeness.call(route)
        end
      end
    end
  end
end
