# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # OAuth's HTTP side. It is plain Rack, because a controller would log the codes and tokens.
    module Endpoints
      MOST_BODY_BYTES = 16 * 1024
      # Devise keeps the address in the session's cookie while the user signs in.
      MOST_QUERY_BYTES = 1800

      #: (untyped) -> void
      def self.draw(routes)
        routes.get "/oauth/authorize", to: method(:authorize)
        via = %i[post options]
        routes.match "/oauth/token", via:, to: answering("POST") { |request| exchange(request).tokens }
        routes.match "/oauth/revoke", via:, to: answering("POST") { |request| exchange(request).revoke }
        routes.match "/oauth/register", via:, to: answering("POST", 201) { |request| register(request) }
      end

      # A Rack app that answers with the block's value, as JSON.
      #: (String, ?Integer) { (untyped) -> untyped } -> Access::Cors
      def self.answering(verb, status = 200, &work)
        Access::Cors.new(->(env) { refusing(env) { json(status, work.call(ActionDispatch::Request.new(env))) } }, verb)
      end

      # The request is judged only after the sign-in, so that no stranger is redirected and no document is
      # fetched for one (RFC 9700, section 4.11.2).
      #: (Hash[String, untyped]) -> Array[untyped]
      def self.authorize(env)
        refusing(env) do
          request = ActionDispatch::Request.new(env)
          query = Parameters.new(request.query_string).for_consent
          raise too_long("invalid_request", MOST_QUERY_BYTES) if query.to_json.bytesize > MOST_QUERY_BYTES

          issuer = { mcp_server: Authorization.seal.generate(Access::Mount.url(request)) }.to_query
          location = "#{Admin::PageUrl.of(request, "consent")}?#{issuer}&#{query}"
          [303, { "location" => location, "cache-control" => "no-store" }, []]
        end
      end

      #: (untyped) -> Exchange
      def self.exchange(request)
        Exchange.new(Parameters.new(body(request, "invalid_request")), request)
      end

      #: (untyped) -> Hash[Symbol, untyped]
      def self.register(request) = Registration.create(body(request, "invalid_client_metadata"), request.remote_ip.to_s)

      #: (untyped, String) -> String
      def self.body(request, code)
        Access::Http.read_body(request, MOST_BODY_BYTES) || raise(too_long(code, MOST_BODY_BYTES))
      end

      #: (String, Integer) -> Error
      def self.too_long(code, bytes) = Error.new(code, "The request is larger than #{bytes} bytes.")

      #: (Hash[String, untyped]) { () -> Array[untyped] } -> Array[untyped]
      def self.refusing(env)
        yield
      rescue AppError => e
        refusal = e.is_a?(Error) ? e : AppError.report(e) || Error.new("server_error", Access::Http::SERVER_FAULT)
        # Warden would otherwise replace a 401 with its sign-in page.
        env["warden"]&.custom_failure!
        json(refusal.status, refusal.to_h)
      end

      #: (Integer, untyped) -> Array[untyped]
      def self.json(status, body)
        [status, Access::Http::JSON_HEADERS.merge(status == 429 ? { "retry-after" => "600" } : {}),
         [JSON.generate(body)]]
      end

      private_class_method :authorize, :exchange, :register, :body, :too_long, :refusing, :json
    end
  end
end
