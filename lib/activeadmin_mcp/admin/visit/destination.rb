# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    class Visit
      # Where a visit goes and what it sends.
      class Destination
        # @rbs @ids: Hash[Symbol, String]

        attr_reader :routes #: Array[untyped]
        attr_reader :action #: String
        attr_reader :format #: String
        attr_reader :query #: Hash[String, untyped]
        attr_reader :form #: Hash[String, untyped]
        # What must stay out of the log, as in Rails' `filter_parameters`.
        attr_accessor :log_filters #: Array[untyped]

        # `routes` are alternatives, as where an admin is drawn under two hosts.
        #: (Array[untyped], action: String, ids: Hash[Symbol, String], ?format: String,
        #   ?query: Hash[String, untyped], ?form: Hash[String, untyped]) -> void
        def initialize(routes, action:, ids:, format: "html", query: {}, form: {})
          @routes = routes
          @action = action
          @ids = ids
          @format = format
          @query = query
          @form = form
          @log_filters = []
        end

        #: () -> String
        def verb = routes.fetch(0).verb

        # Other segments, such as a locale or an account, come from the MCP request's own path.
        #: (untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
        def path_parameters(route, outer)
          ambient = { locale: I18n.locale.to_s, **Rails.application.routes.default_url_options, **route.defaults }
          required = ambient.slice(*route.required_parts)
          parameters = route.defaults.merge(required, outer.slice(*route.parts), @ids, { action: })
          missing = route.required_parts - parameters.keys
          if missing.any?
            raise ConfigurationError,
                  "The admin's routes need #{missing}. Mount the engine in their scope."
          end

          format == "html" ? parameters : parameters.merge(format:)
        end

        #: (untyped, Hash[Symbol, untyped]) -> String
        def path(route, parameters)
          # Rails leaves a dot in an id unescaped, and would read the rest as a format. No id holds a NUL.
          segments = parameters.slice(*route.parts).transform_values { |value| value.to_s.tr(".", "\0") }
          route.format(segments).gsub("%00", "%2E")
        end
      end
    end
  end
end
