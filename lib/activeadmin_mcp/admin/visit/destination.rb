# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Where a visit goes and what it sends.
    class Destination
      # @rbs @ids: Hash[Symbol, String]

      attr_reader :routes #: Array[untyped]
      attr_reader :action #: String
      attr_reader :format #: String
      attr_reader :query #: Hash[String, untyped]
      attr_reader :form #: Hash[String, untyped]
      # What must stay out of the log, as in Rails' `filter_parameters`.
      attr_reader :log_filters #: Array[untyped]

      # `routes` are alternatives, as where an admin is drawn under two hosts.
      #: (Array[untyped], action: String, ids: Hash[Symbol, String], ?format: String,
      #   ?query: Hash[String, untyped], ?form: Hash[String, untyped], ?log_filters: Array[untyped]) -> void
      def initialize(routes, action:, ids:, format: "html", query: {}, form: {}, log_filters: [])
        @routes = routes
        @action = action
        @ids = ids
        @format = format
        @query = query
        @form = form
        @log_filters = log_filters
      end

      #: () -> String
      def verb = routes.fetch(0).verb

      # The routes that lead there. An app's extra route may need a segment of its own, or have none for the id.
      #: (Hash[Symbol, untyped]) -> Array[untyped]
      def usable_routes(outer)
        return routes if routes.one?

        fitting = routes.select { |route| (@ids.keys - route.parts).empty? }.presence || routes
        # With none, `path_parameters` says what is missing.
        fitting.select { |route| missing(route, outer).empty? }.presence || fitting
      end

      # Whether the router's reading of a path is this same action on these same records.
      #: (untyped, Hash[Symbol, untyped]) -> bool
      def reached_by?(route, parameters)
        wanted = route.defaults.slice(:controller, :action).merge(@ids)
        wanted.all? { |name, value| parameters[name].to_s == value.to_s }
      end

      # Other segments, such as a locale or an account, come from the MCP request's own path.
      #: (untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def path_parameters(route, outer)
        parameters = known(route, outer)
        names = route.required_parts - parameters.keys
        raise ConfigurationError, "The admin's routes need #{names}. Mount the engine in their scope." if names.any?

        format == "html" ? parameters : parameters.merge(format:)
      end

      #: (untyped, Hash[Symbol, untyped]) -> String
      def path(route, parameters)
        # Rails leaves a dot in an id unescaped, and would read the rest as a format. No id holds a NUL.
        segments = parameters.slice(*route.parts).transform_values { |value| value.to_s.tr(".", "\0") }
        route.format(segments).gsub("%00", "%2E")
      end

      private

      #: (untyped, Hash[Symbol, untyped]) -> Array[Symbol]
      def missing(route, outer) = route.required_parts - known(route, outer).keys

      #: (untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def known(route, outer)
        ambient = { locale: I18n.locale.to_s, **Rails.application.routes.default_url_options, **route.defaults }
        route.defaults.merge(ambient.slice(*route.required_parts), outer.slice(*route.parts), @ids, { action: })
      end
    end
  end
end
