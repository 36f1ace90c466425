# frozen_string_literal: true

module ActiveadminMcp
  # Include it in an RSpec or Minitest suite. Its calls pass every check and safeguard that a client's would.
  module TestHelper
    # @rbs @_mcp_session: String?

    # The definitions of the tools that this user is offered.
    #: (as: untyped) -> Array[Hash[String, untyped]]
    def mcp_tools(as:)
      reply = _mcp_request(as, "tools/list", {})
      error = reply["error"] or return reply.dig("result", "tools")

      error["code"] == "not_authorized" ? [] : raise(error["message"])
    end

    # The tool's result, or a failure with its "error" and "code".
    #: (String | Symbol, ?untyped, as: untyped, **untyped) -> Hash[String, untyped]
    def mcp_call(name, arguments = {}, as:, **more)
      reply = _mcp_request(as, "tools/call", { name:, arguments: more.empty? ? arguments : arguments.merge(more) })
      error = reply["error"] or return JSON.parse(reply.dig("result", "content", 0, "text"))

      error.merge("error" => error["message"], "details" => [])
    end

    private

    # Each test is a caller of its own, or a fast suite would use up one user's calls_per_minute.
    #: (untyped, String, Hash[Symbol, untyped]) -> Hash[String, untyped]
    def _mcp_request(user, method, params)
      client = Tasks::LocalClient.new(user, session: @_mcp_session ||= SecureRandom.hex)
      message = JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: params.as_json })
      refuse = ->(refusal) { JSON.generate({ error: { code: refusal.code, message: refusal.message } }) }
      # The executor would clear the test's own Current attributes.
      reply = Admin::AmbientState.preserve do
        Rails.application.executor.wrap { client.respond(message, &refuse) }
      end
      JSON.parse(reply)
    end
  end
end
