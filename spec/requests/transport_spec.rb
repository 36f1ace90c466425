# frozen_string_literal: true

RSpec.describe "The endpoint" do
  def status_and_code(reply) = [response.status, reply&.dig("error", "code")]

  it "serves /mcp and /mcp/, without Accept, sessions or cookies" do
    %w[/mcp /mcp/].each do |path|
      expect(rpc("ping", path:, headers: { "Accept" => "" })).to eq("jsonrpc" => "2.0", "id" => 1, "result" => {})
    end
    call("volunteer_flag", id: volunteer.id)
    expect(response.media_type).to eq("application/json")
    expect(response.headers.keys.map(&:downcase)).not_to include("set-cookie", "mcp-session-id")
  end

  it "agrees on a legacy version, and appends the app's instructions" do
    configure(instructions: "Be kind.")

    expect(rpc("initialize", { protocolVersion: "2025-06-18" })["result"]).to include(
      "protocolVersion" => "2025-06-18", "serverInfo" => { "name" => "activeadmin_mcp", "version" => ActiveadminMcp::VERSION },
      "instructions" => /unconfirmed.*Be kind\.\z/m
    )
    expect(rpc("initialize", { protocolVersion: "1999-01-01" }).dig("result", "protocolVersion")).to eq("2025-11-25")
  end

  it "runs a modern call only when its headers match its body" do
    params = { name: "volunteer_flag", arguments: { id: volunteer.id } }

    expect(status_and_code(modern_rpc("tools/call", params, headers: { "Mcp-Name" => "other" }))).to eq([400, -32_020])
    expect(volunteer.reload).not_to be_flagged
    expect(modern_rpc("tools/call", params)["result"]).to include("resultType" => "complete", "isError" => false)
    expect(volunteer.reload).to be_flagged
  end

  it "answers a batch in order, and a notification with nothing" do
    calls = %w[volunteer_flag nothing].map { |name| message("tools/call", { name:, arguments: { id: volunteer.id } }, id: name) }

    expect(post_mcp([*calls, message("notifications/initialized", id: nil)]))
      .to match([include("id" => "volunteer_flag", "result" => Hash), include("id" => "nothing", "error" => Hash)])
    expect(post_mcp(message("notifications/initialized", id: nil))).to be_nil
    expect(response).to have_http_status(202)
  end

  it "checks the Origin, then the token, then the verb" do
    get "/mcp", headers: { "Origin" => "https://elsewhere.example" }
    expect(response).to have_http_status(403)
    get "/mcp"
    expect(response).to have_http_status(401)
    %i[get delete put].each do |verb|
      public_send(verb, "/mcp", headers: { "Authorization" => "Bearer #{default_token}" })
      expect([response.status, response.headers["allow"]]).to eq([405, "POST"])
    end
  end

  it "takes an id of 1.0 for the integer that it is, and echoes it" do
    post_mcp('{"jsonrpc":"2.0","id":1.0,"method":"ping"}')
    expect(response.body).to include('"id":1.0,"result"')

    expect(status_and_code(post_mcp('{"jsonrpc":"2.0","id":1.5,"method":"ping"}'))).to eq([400, -32_600])
  end

  it "accepts the app's own Origin and those that are listed" do
    configure(allowed_origins: ["https://Claude.ai/"])
    statuses = ["http://www.example.com", "https://claude.ai", "https://claude.ai.example", "null", "\xFF"].map do |origin|
      rpc("ping", headers: { "Origin" => origin }) && response.status
    end

    expect(statuses).to eq([200, 200, 403, 403, 403])
  end

  {
    "an empty body" => ["", 400, -32_700],
    "broken JSON" => ['{"jsonrpc":', 400, -32_700],
    "invalid UTF-8" => ["{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"\xFF\"}".b, 400, -32_700],
    "a lone surrogate" => ['{"jsonrpc":"2.0","id":1,"method":"\ud800"}', 400, -32_700],
    "nesting 100,000 deep" => [("[" * 100_000) + ("]" * 100_000), 400, -32_600],
    "100,000 brackets that never close" => ["[" * 100_000, 400, -32_700],
    "a repeated key" => ['{"jsonrpc":"2.0","id":1,"method":"ping","method":"tools/list"}', 400, -32_600],
    "a null id" => ['{"jsonrpc":"2.0","id":null,"method":"ping"}', 400, -32_600],
    "a bare string" => ['"ping"', 400, -32_600],
    "an unknown method" => ['{"jsonrpc":"2.0","id":1,"method":"prompts/list"}', 200, -32_601],
    "a tool name that is a number" => ['{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":1}}', 200, -32_602],
    "a 900 KB tool name" =>
      [%({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"#{"a" * 900_000}"}}), 200, -32_602],
    "a 2 MB body" => [" " * 2_000_000, 413, -32_600]
  }.each do |name, (body, status, code)|
    it "answers #{name} with a short #{status}, and goes on serving" do
      expect(status_and_code(post_mcp(body))).to eq([status, code])
      expect(response.body.bytesize).to be < 500
      expect(rpc("ping")).to include("result" => {})
    end
  end

  it "refuses a body that is not declared as JSON" do
    ["text/plain", "application/x-www-form-urlencoded", "not a type;;"].each do |type|
      expect(status_and_code(rpc("ping", headers: { "Content-Type" => type }))).to eq([415, -32_600])
    end
    expect(rpc("ping", headers: { "Content-Type" => "Application/JSON; charset=utf-8" })).to include("result")
  end

  it "holds to request_bytes exactly, and nil lifts it" do
    body = JSON.generate(message("ping"))
    limits.request_bytes = body.bytesize

    expect([body, "#{body} "].map { |text| post_mcp(text) && response.status }).to eq([200, 413])
    limits.request_bytes = nil
    expect(post_mcp(body.ljust(2_000_000))).to include("result")
  end

  it "answers a fault in the core with -32603, and goes on serving" do
    # Handing the core an index that it does not have takes the same way out as a panic.
    catalog.tool("volunteer_flag").instance_variable_set(:@index, 9999)

    expect(rpc("tools/call", { name: "volunteer_flag" })).to include("id" => 1, "error" => include("code" => -32_603))
    expect(reported_errors.map(&:message)).to eq(["the catalog has no tool at index 9999"])
    expect(call("volunteer_unflag", id: volunteer.id)).to include("status" => 302)
  end

  it "keeps native objects whole under GC stress" do
    toolset = catalog.toolset
    index = catalog.tool("volunteer_flag").index
    # A minor collection at each allocation. Major ones take a minute.
    GC.stress = 1
    checked = toolset.check(index, '{"id":7}', live: nil, most_ids: nil)
    GC.stress = false

    expect(checked["controls"]).to eq("id" => "7")
  ensure
    GC.stress = false
  end

  it "answers a tool that the token hides with HTTP 200, and no challenge" do
    expect(call("volunteer_flag", { id: volunteer.id }, token: token_for(admin, scopes: "read"))).to be_an_unknown_tool
    expect([response.status, response.headers["www-authenticate"]]).to eq([200, nil])
  end

  it "serves a request that has no Accept header at all" do
    post "/mcp", params: message("ping").to_json, env: { "HTTP_ACCEPT" => nil },
                 headers: { "Content-Type" => "application/json", "Authorization" => "Bearer #{default_token}" }
    expect(response.parsed_body).to include("result" => {})
  end

  { prepend: 200, append: 418 }.each do |mount_strategy, status|
    it "is mounted at mount_path by #{mount_strategy}, without a line in the routes" do
      AdminChanges.settle
      app = Rails.application
      configure(mount_strategy:, mount_path: "/agents")
      ActiveadminMcp::Engine.instance.initializers.find { |one| one.name == "activeadmin_mcp.mount" }.run(app)
      undo << -> { app.routes.instance_variable_get(:"@#{mount_strategy}").pop }
      AdminChanges.changed = true
      ping = -> { rpc("ping", path: "/agents") && response.status }

      app.routes.draw { devise_for :admin_users }
      expect(ping.call).to eq(200)
      app.routes.draw { post "*rest", to: ->(_) { [418, {}, ["{}"]] } }
      expect(ping.call).to eq(status)
    end
  end
end
