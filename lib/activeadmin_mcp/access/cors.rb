# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # A Rack app that lets the web pages of allowed origins call another. They are never allowed to send cookies.
    class Cors
      # @rbs @app: untyped
      # @rbs @verb: String

      HOSTED_CLIENTS = %w[https://claude.ai https://chatgpt.com].freeze
      REFUSED = "This Origin is not in config.allowed_origins."
      # The wildcard does not cover Authorization.
      PREFLIGHT = { "access-control-allow-headers" => "Authorization, *", "access-control-max-age" => "600" }.freeze
      EXPOSED = "WWW-Authenticate, Retry-After, Content-Disposition"

      # A request without an Origin is from no page.
      #: (untyped) -> bool
      def self.allows?(request)
        origin = request.get_header("HTTP_ORIGIN") or return true
        config = ActiveadminMcp.config
        origins = [request.base_url, *config.allowed_origins, *(HOSTED_CLIENTS if config.oauth)]
        origins.any? { |allowed| allowed.chomp("/").b.casecmp?(origin.b) }
      end

      #: (untyped, String) -> void
      def initialize(app, verb)
        @app = app
        @verb = verb
      end

      #: (Hash[String, untyped]) -> Array[untyped]
      def call(env)
        origin = env["HTTP_ORIGIN"]
        allowed = Cors.allows?(ActionDispatch::Request.new(env))
        status, headers, body = env["REQUEST_METHOD"] == "OPTIONS" ? preflight(allowed) : @app.call(env)
        headers["vary"] = "Origin"
        if origin && allowed
          headers["access-control-allow-origin"] = origin
          headers["access-control-expose-headers"] = EXPOSED
        end
        [status, headers, body]
      end

      private

      #: (bool) -> Array[untyped]
      def preflight(allowed)
        return [403, Http::JSON_HEADERS.dup, [JSON.generate({ error: REFUSED })]] unless allowed

        [204, PREFLIGHT.merge("access-control-allow-methods" => @verb), []]
      end
    end
  end
end
