# frozen_string_literal: true

require "mcp"

module Bearer
  def self.user(env)
    token_digest = Digest::SHA256.hexdigest(env["HTTP_AUTHORIZATION"].delete_prefix("Bearer "))
    AdminUser.find(ActiveadminMcp::ApiToken.find_by!(token_digest:).user_id)
  end
end

# The least that any server must do: a token lookup, the SQL and JSON.generate.
module Floor
  def self.call(env)
    user = Bearer.user(env)
    message = JSON.parse(env["rack.input"].read)
    arguments = message.dig("params", "arguments")
    result = arguments ? { content: [{ type: "text", text: JSON.generate(work(Order.where(owner_id: user.id), arguments)) }] } : {}
    [200, { "content-type" => "application/json" }, [JSON.generate({ jsonrpc: "2.0", id: message["id"], result: })]]
  end

  def self.work(orders, arguments)
    return { changed: orders.where(id: arguments["id"] || arguments["ids"]).update_all(note: arguments["note"]) } if arguments["note"]

    { records: Order.with_connection { |connection| connection.select_all(orders.order(id: :desc).limit(arguments["limit"])).to_a } }
  end
end

# The official gem, with tools written straight on the models. As its Rails guide has it, a server is made for each request.
module Sdk
  def self.tool(name, properties, &work)
    input_schema = { properties:, required: properties.keys }
    MCP::Tool.define(name:, description: name.humanize, input_schema:) do |server_context:, **given|
      MCP::Tool::Response.new([{ type: "text", text: work.call(server_context[:user], **given).to_json }])
    end
  end

  def self.tools_of(model)
    prefix = model.name.underscore
    note = { note: { type: "string", description: "Shown on the order" } }
    own = ->(user) { model.where(owner_id: user.id) }
    annotate = ->(user, id:, note:) { own[user].find(id).update!(note:) }
    [*MEMBER_ACTIONS.map { |name| tool("#{prefix}_#{name}", { id: { type: "string" }, **note }, &annotate) },
     tool("#{prefix}_recount", {}) { |user| own[user].count },
     tool("#{prefix}_mark", { ids: { type: "array" }, **note }) { |user, ids:, note:| own[user].find(ids).all? { _1.update!(note:) } }]
  end

  QUERY = tool("query", { resource: { type: "string" }, limit: { type: "integer" } }) do |user, limit:, **|
    { records: Order.where(owner_id: user.id).order(id: :desc).limit(limit) }
  end
  TOOLS = [QUERY, *MODELS.flat_map { |model| tools_of(model) }].freeze

  def self.call(env)
    server = MCP::Server.new(name: "sdk", tools: TOOLS, server_context: { user: Bearer.user(env) })
    [200, { "content-type" => "application/json" }, [server.handle_json(env["rack.input"].read)]]
  end
end
