# frozen_string_literal: true

# Each workload, as the requests that one contender needs for it and a check of what they did.
class Jobs
  Job = Struct.new(:requests, :check)
  PATHS = { "floor" => "/floor", "sdk" => "/sdk" }.freeze

  def initialize(token)
    @token = token
    @count = 0
  end

  def build(workload, contender)
    @contender = contender
    @note = "Note #{@count += 1}"
    kind, size = workload.split
    public_send(contender == "browser" ? "browser_#{kind}" : kind, *size&.to_i)
  end

  def ping = Job.new([rpc("ping")], ->(body) { JSON.parse(body)["result"] == {} })

  def list
    Job.new([rpc("tools/list")], ->(body) { JSON.parse(body).dig("result", "tools").pluck("name").grep(/\Aorder/).size == RESOURCES * 5 })
  end

  def member = Job.new([tool("order_annotate", id: "7", note: @note)], noted(1))

  def batch(size) = Job.new([tool("order_mark", ids: ("1"..size.to_s).to_a, note: @note)], noted(size))

  def update = Job.new([tool("update", resource: "Order", id: 7, attributes: { note: @note })], noted(1))

  def children(size)
    attributes = { owner_id: 1, lines_attributes: Array.new(size) { { title: @note } } }
    Job.new([tool("create", resource: "Basket", attributes:)], ->(_) { Basket.last.lines.where(title: @note).count == size })
  end

  def query(limit)
    check = lambda do |body|
      records = JSON.parse(Jobs.text(body)).fetch("records")
      stored = Order.find(records.pluck("id")).map(&:attributes)
      records.size == limit && records.map { |record| cast(record) } == stored.map { |record| cast(record) }
    end
    Job.new([tool("query", resource: "Order", limit:)], check)
  end

  # Each reply says what to send next.
  def plan(size)
    arguments = { resource: "Order", attributes: { note: @note } }
    requests = Enumerator.new do |server|
      reply = JSON.parse(Jobs.text(server.yield(tool("plan_changes", tool: "update", arguments:, q: { id_lteq: size }))))
      reply = JSON.parse(Jobs.text(server.yield(tool("apply_plan", plan: reply.fetch("plan"))))) until reply.fetch("status") == "done"
    end
    Job.new(requests, noted(size))
  end

  def browser_plan(size) = Job.new((1..size).flat_map { |id| edit_and_save(id) }, noted(size))

  def export(size, resource = "Order")
    check = ->(body) { JSON.parse(Jobs.text(body)).then { _1["count"] == size && _1.dig("file", "url") } }
    Job.new([tool("export", resource:, q: { id_lteq: size })], check)
  end

  def drawn(size) = export(size, "Order2")

  def browser_export(size, path = "orders")
    Job.new([page("/admin/#{path}.csv?q[id_lteq]=#{size}")], ->(body) { body.count("\n") == size + 1 })
  end

  def browser_drawn(size) = browser_export(size, "order2s")

  def browser_member = Job.new([page("/admin/orders/7/annotate", note: @note)], noted(1))

  def browser_batch(size)
    selection = { batch_action: "mark", collection_selection: [*1..size], batch_action_inputs: { note: @note }.to_json }
    Job.new([page("/admin/orders/batch_action", **selection)], noted(size))
  end

  def browser_update = Job.new(edit_and_save(7), noted(1))

  # What a model would read of a reply.
  def self.text(body) = (JSON.parse(body).dig("result", "content", 0, "text") if body.start_with?("{")) || body

  private

  # To the millisecond, which is all that the peers give.
  def cast(record) = record.to_h { |name, value| [name, Order.type_for_attribute(name).cast(value)] }.as_json

  def noted(count) = @note.then { |note| ->(_) { Order.where(id: ..[count, 1000].max, note:).count == count } }

  def edit_and_save(id)
    order = Order.find(id).attributes.slice(*Order::INPUTS.values.flatten).merge("note" => @note)
    [page("/admin/orders/#{id}/edit"), page("/admin/orders/#{id}", _method: "patch", order:)]
  end

  def tool(name, **arguments) = rpc("tools/call", name:, arguments:)

  def rpc(method, **params)
    input = JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: })
    headers = { "CONTENT_TYPE" => "application/json", "HTTP_AUTHORIZATION" => "Bearer #{@token}" }
    Rack::MockRequest.env_for(PATHS.fetch(@contender, "/mcp"), method: "POST", input:, **headers)
  end

  def page(path, **form)
    cookie, authenticity_token = session
    sent = form.empty? ? {} : { method: "POST", params: { authenticity_token:, **form }.to_query }
    Rack::MockRequest.env_for(path, "HTTP_COOKIE" => cookie, **sent)
  end

  def session
    @session ||= begin
      browser = ActionDispatch::Integration::Session.new(Rails.application)
      token = ->(path) { browser.get(path) && browser.response.body[/name="csrf-token" content="(.*?)"/, 1] }
      admin_user = { email: "admin@example.com", password: "password" }
      browser.post "/admin/login", params: { authenticity_token: token["/admin/login"], admin_user: }
      token["/admin/orders/7"].then { |fresh| [browser.cookies.for(URI("http://www.example.com/")), fresh] }
    end
  end
end
