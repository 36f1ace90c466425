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

  search = { resource: "Volunteer", q: { hours_gteq: 100 }, order: "hours_desc", fields: %w[name hours], limit: 3 }
  puts "==> tools/call query #{JSON.generate(search)}"
  puts app.rpc("tools/call", { name: "query", arguments: search }, token:).dig("content", 0, "text")

  arguments = { id: 1, reason: "Missed Saturday's shift without notice", severity: "medium", category: "Missed shift" }
  puts "==> tools/call volunteer_create_warning #{JSON.generate(arguments)}"
  reply = app.rpc("tools/call", { name: "volunteer_create_warning", arguments: }, token:)
  result = JSON.parse(reply.dig("content", 0, "text"))
  puts JSON.pretty_generate(result)
  abort "The warning was not recorded." unless result["outcome"] == "done"
  exit if ARGV.include?("--once")

  server = { type: "http", url: "#{app.url}/mcp", headers: { Authorization: "Bearer #{token}" } }
  puts <<~TEXT

    Admin:    #{app.url}/admin/volunteers/1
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
