# frozen_string_literal: true

require_relative "local_app"

$stdout.sync = true
app = LocalApp.new(environment: "development", port: LocalApp.free_port(Integer(ENV.fetch("PORT", 3000))))

begin
  puts "==> Creating a volunteer back office with generated data"
  app.rails("db:migrate", "db:seed")
  token = app.token("admin@example.com")

  puts "==> Starting Puma"
  app.start

  puts("==> tools/list", app.rpc("tools/list", token:).fetch("tools").map { |tool| "    #{tool["name"]}" })

  call = lambda do |name, given|
    puts "==> tools/call #{name} #{JSON.generate(given)}"
    text = app.rpc("tools/call", { name:, arguments: given }, token:).dig("content", 0, "text")
    puts text
    JSON.parse(text).tap { |parsed| abort "#{name} failed." if parsed["code"] }
  end

  search = { resource: "Volunteer", q: { hours_gteq: 100 }, order: "hours_desc", fields: %w[name hours], limit: 3 }
  busiest = call.call("query", search).fetch("records").map { |record| record.fetch("id") }

  arguments = { id: 1, reason: "Missed Saturday's shift without notice", severity: "medium", category: "Missed shift" }
  puts "==> tools/call volunteer_create_warning #{JSON.generate(arguments)}"
  reply = app.rpc("tools/call", { name: "volunteer_create_warning", arguments: }, token:)
  result = JSON.parse(reply.dig("content", 0, "text"))
  puts JSON.pretty_generate(result)
  abort "The warning was not recorded." unless result["outcome"] == "done"

  hours = -> { call.call("query", { **search, q: { id_in: busiest }, order: "id_asc" }).fetch("records") }

  before = hours.call
  plan = call.call("plan_changes", { tool: "update", arguments: { resource: "Volunteer", attributes: { hours: 0 } }, ids: busiest })
  call.call("apply_plan", plan.slice("plan"))
  abort "The plan was not applied." unless hours.call.all? { |record| record["hours"].zero? }
  call.call("apply_plan", call.call("plan_undo", plan.slice("plan")).slice("plan"))
  abort "The plan was not undone." unless hours.call == before
  exit if ARGV.include?("--once")

  server = { type: "http", url: "#{app.url}/mcp", headers: { Authorization: "Bearer #{token}" } }
  puts <<~TEXT

    Admin:    #{app.url}/admin/volunteers/1
    Activity: #{app.url}/admin/mcp
    Sign in:  admin@example.com / password (also coordinator@ and viewer@example.com)
    Token:    #{token}

    Client configuration:
    #{JSON.pretty_generate({ mcpServers: { "volunteer-desk": server } })}

    Serving. Press Ctrl-C to stop.
  TEXT
  app.wait
rescue Interrupt
  puts
ensure
  app.stop
end
