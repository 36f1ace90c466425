# frozen_string_literal: true

module ActiveadminMcp
  # The HTTP side of the protocol. It is plain Rack, because a controller would parse the body a
  # second time and log the arguments.
  class Endpoint
    # @rbs @config: Configuration
    # @rbs @request: untyped

    #: (Hash[String, untyped]) -> Array[untyped]
    def self.call(env) = new(ActionDispatch::Request.new(env)).respond

    #: (untyped) -> void
    def initialize(request)
      @request = request
      @config = ActiveadminMcp.config
    end

    #: () -> Array[untyped]
    def respond
      return error(403, Access::Cors::REFUSED) unless Access::Cors.allows?(@request)

      # One connection is held throughout, which saves taking it from the pool for each statement.
      Record.with_connection { authenticate }
    rescue AppError => e
      AppError.report(e)
      error(e.is_a?(Native::Error) ? 200 : 503, Access::Http::SERVER_FAULT, code: -32_603)
    end

    private

    #: () -> Array[untyped]
    def authenticate
      authentication = Access::Authentication.new(@request)
      agent = authentication.agent or return unauthorized(authentication.challenge)
      post? ? serve(agent) : error(405, "Send MCP messages with POST.", headers: { "allow" => "POST" })
    end

    #: (Admin::Agent) -> Array[untyped]
    def serve(agent)
      limit = @config.limits.request_bytes
      body = Access::Http.read_body(@request, limit) or return error(413, "The body is larger than #{limit} bytes.")
      status, reply = Server.new(agent).respond(body, protocol_headers)
      # With this header, Rack does not digest a reply that nobody may store.
      [status, Access::Http::JSON_HEADERS.merge("last-modified" => Time.now.httpdate), [reply]]
    end

    # Rails raises on a verb that it does not know.
    #: () -> bool
    def post? = @request.get_header("REQUEST_METHOD") == "POST"

    #: () -> Hash[Symbol, String?]
    def protocol_headers
      env = @request.env
      { content_type: env["CONTENT_TYPE"], protocol_version: env["HTTP_MCP_PROTOCOL_VERSION"],
        method: env["HTTP_MCP_METHOD"], name: env["HTTP_MCP_NAME"] }
    end

    #: (String) -> Array[untyped]
    def unauthorized(challenge)
      # Warden would otherwise replace a 401 with its sign-in page.
      @request.env["warden"]&.custom_failure!
      error(401, "Send a valid token, as #{@config.auth_header_name}: Bearer <token>.",
            headers: { "www-authenticate" => challenge })
    end

    #: (Integer, String, ?code: Integer, ?headers: Hash[String, String]) -> Array[untyped]
    def error(status, message, code: -32_600, headers: {})
      [status, Access::Http::JSON_HEADERS.merge(headers),
       [JSON.generate({ jsonrpc: "2.0", error: { code:, message: } })]]
    end
  end
end
