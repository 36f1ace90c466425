# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Builds the request that a browser would send. The host, scheme, IP, proxy headers and
    # whatever middleware has noted (a tenant, say) are those of the MCP request.
    class RequestBuilder
      # @rbs @destination: Destination
      # @rbs @outer: untyped

      LEFT_BEHIND = /\A(?:
        action_(?:dispatch\.(?!remote_ip|request_id)|controller\.) | rack\.(?:request\.|session|hijack|early_hints) |
        RAW_POST_DATA | CONTENT_ | REQUEST_(?:URI|PATH) | ORIGINAL_FULLPATH |
        HTTP_(?:COOKIE|AUTHORIZATION|ORIGIN|RANGE|IF_|MCP_|CONTENT_|TRANSFER_|ACCEPT_ENCODING) |
        HTTP_X_(?:REQUESTED_WITH|HTTP_METHOD)
      )/x

      #: (untyped, Destination) -> void
      def initialize(outer, destination)
        @outer = outer
        @destination = destination
      end

      #: () -> untyped
      def build
        request = ActionDispatch::Request.new(from_outer_request.merge!(Rails.application.env_config, own))
        request.headers[ActiveadminMcp.config.auth_header_name] = nil
        # Assigned as they are, since form encoding would drop an empty list and regroup a list of hashes.
        request.request_parameters = @destination.form.with_indifferent_access
        request.set_header("action_dispatch.request.query_parameters", @destination.query.with_indifferent_access)
        request.set_header(ActionDispatch::Http::Parameters::PARAMETERS_KEY, @outer.path_parameters)
        request.session = VisitSession.new
        request
      end

      private

      #: () -> Hash[String, untyped]
      def from_outer_request = @outer.env.reject { |key, _| LEFT_BEHIND.match?(key.to_s) }

      #: () -> Hash[String, untyped]
      def own
        body = @destination.form.to_query
        {
          "REQUEST_METHOD" => @destination.verb, "SCRIPT_NAME" => @outer.env["ORIGINAL_SCRIPT_NAME"].to_s,
          "QUERY_STRING" => @destination.query.to_query, "rack.input" => StringIO.new(body.b),
          "CONTENT_TYPE" => "application/x-www-form-urlencoded", "CONTENT_LENGTH" => body.bytesize.to_s,
          "HTTP_ACCEPT" => (Mime[@destination.format] || "*/*").to_s,
          # Rails refuses JavaScript to a request that is not an XHR.
          "HTTP_X_REQUESTED_WITH" => ("XMLHttpRequest" if @destination.format == "js"),
          "action_dispatch.parameter_filter" => log_filters,
          # Rails logs where it redirects, which may be a sign-in link.
          "action_dispatch.redirect_filter" => [//]
        }.compact
      end

      #: () -> Array[untyped]
      def log_filters
        [*Rails.application.env_config["action_dispatch.parameter_filter"], *@destination.log_filters]
      end
    end
  end
end
