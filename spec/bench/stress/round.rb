# frozen_string_literal: true

require "json"

# One client's calls to every kind of tool, over HTTP. It raises if one fails.
class Round
  attr_reader :calls

  # It changes only the order with that `id`, so that clients' plans do not conflict.
  def initialize(server, id, path = "/mcp")
    @server = server
    @order = { resource: "Order", id: }
    @path = path
    @calls = 0
  end

  def run
    read
    write
    plan
    files
    self
  end

  def read
    [["ping"], ["tools/list"], ["resources/read", { uri: "ui://admin/view" }]].each { |request| rpc(*request) }
    call("query", resource: "Order")
    call("show", **@order)
    call("aggregate", resource: "Order", group_by: %w[status])
    call("search", text: "R-77", resources: %w[Order])
    call("history", **@order)
  end

  def call(name, **arguments)
    result = rpc("tools/call", { name:, arguments: })
    text = result.dig("content", 0, "text")
    result["isError"] ? raise("#{name} failed: #{text}") : JSON.parse(text)
  end

  private

  def write
    call("order_annotate", id: @order[:id], note: "Mixed")
    call("add_comment", **@order, body: "Mixed")
    call("update", **@order, attributes: { note: "Call #{@calls}" })
  end

  def plan
    id = call("plan_changes", tool: "update", arguments: { resource: "Order", attributes: { note: "Planned" } }, ids: [@order[:id]])["plan"]
    call("show_plan", plan: id)
    apply(id)
    apply(call("plan_undo", plan: id)["plan"])
  end

  def files
    csv = http("GET", call("export", resource: "Order", q: { id_eq: @order[:id] }, fields: %w[note]).dig("file", "url"))
    upload = call("request_upload", filename: "orders.csv")
    http("PUT", upload["upload_url"], csv.sub("Call", "Imported"))
    apply(call("plan_changes", tool: "update", arguments: { resource: "Order" }, file: upload.slice("upload"))["plan"])
  end

  def apply(plan) = call("apply_plan", plan:).then { |reply| reply["applied"] == 1 or raise "Not applied: #{reply}" }

  def rpc(method, params = {}) = JSON.parse(http("POST", @path, JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: }))).fetch("result")

  def http(*request)
    @calls += 1
    @server.request(*request).tap(&:value).body
  end
end
