# frozen_string_literal: true

# A small MCP client that goes through the app's whole middleware stack.
module Client
  MODERN = "2026-07-28"
  READING_TOOLS = %w[list_resources describe_resource search query show aggregate export history].freeze
  WRITING_TOOLS = %w[describe_form create update destroy add_comment plan_changes show_plan apply_plan plan_undo request_upload].freeze

  def token_for(user, **options) = ActiveadminMcp::ApiToken.create!(user:, name: "Spec", **options).raw_token

  def default_token = @default_token ||= token_for(admin)

  def post_mcp(body, as: nil, token: as ? token_for(as) : default_token, headers: {}, path: "/mcp")
    headers = { "Content-Type" => "application/json", "Authorization" => token && "Bearer #{token}", **headers }
    post path, params: body.is_a?(String) ? body : JSON.generate(body), headers: headers.compact
    JSON.parse(response.body) unless response.body.empty?
  end

  def message(method, params = nil, id: 1) = { jsonrpc: "2.0", id:, method:, params: }.compact

  def rpc(method, params = nil, **options) = post_mcp(message(method, params), **options)

  def ping_status(**options) = rpc("ping", **options).then { response.status }

  def modern_rpc(method, params = {}, headers: {}, **options)
    meta = { "io.modelcontextprotocol/protocolVersion" => MODERN, "io.modelcontextprotocol/clientCapabilities" => {} }
    matching = { "MCP-Protocol-Version" => MODERN, "Mcp-Method" => method, "Mcp-Name" => params[:name] || params[:uri] }
    rpc(method, { _meta: meta, **params }, headers: matching.merge(headers), **options)
  end

  def tools(**options) = rpc("tools/list", **options).dig("result", "tools").index_by { |tool| tool["name"] }

  def action_tools(**options) = tools(**options).keys - READING_TOOLS - WRITING_TOOLS

  def properties(name, **options) = tools(**options).fetch(name).dig("inputSchema", "properties")

  # The tool's result or failure, or else the JSON-RPC error.
  def call(name, arguments = {}, options = {})
    reply = rpc("tools/call", { name:, arguments: }, **options)
    result = reply["result"] or return reply.fetch("error")

    JSON.parse(result.dig("content", 0, "text")).tap do |parsed|
      expect(result["isError"]).to eq(parsed.key?("code"))
      expect(result["structuredContent"]).to eq(result["isError"] ? nil : parsed)
    end
  end

  %i[query aggregate show describe_resource describe_form create update destroy add_comment].each do |tool|
    define_method(tool) do |resource, as: nil, token: nil, **arguments|
      call(tool, { resource:, **arguments }, { as:, token: }.compact)
    end
  end

  def search(text, as: nil, token: nil, **arguments) = call("search", { text:, **arguments }, { as:, token: }.compact)

  # One attribute of each record that a query gives.
  def queried(resource, attribute = :id, **arguments)
    result = query(resource, **arguments)
    result.fetch("records") { raise "The query failed: #{result}" }.pluck(attribute.to_s)
  end

  # Follows next_offset to the end. The block fetches one page.
  def every_page
    pages = [yield(0)]
    pages << yield(pages.last["next_offset"]) while pages.last.key?("next_offset")
    pages
  end

  def be_done = include("outcome" => "done")

  def be_unconfirmed = include("outcome" => "unconfirmed", "note" => /may have declined/)

  def fail_with(code, text = //) = include("code" => code.to_s, "error" => a_string_matching(text))

  def be_an_unknown_tool = include("code" => -32_602, "message" => /Unknown tool/)
end

RSpec.configure { |config| config.include Client }
RSpec::Matchers.define_negated_matcher :exclude, :include
