# frozen_string_literal: true

require_relative "../dummy/script/local_app"

RSpec.describe "The dummy app under Puma, in production", :process do
  before(:context) do
    @server = LocalApp.new(environment: "production")
    @server.rails("db:migrate", "db:seed")
    @token = @server.token("admin@example.com")
    @server.start(workers: 2)
  end

  after(:context) { @server.stop }

  def stored(query) = SQLite3::Database.new(Rails.root.join("tmp/local-#{@server.port}.sqlite3").to_s, readonly: true).execute(query)

  def client(script, argument)
    skip "it needs Node.js, and bin/test to install the client" unless ENV["CI"] || Dir.exist?("#{__dir__}/node_modules")
    output, errors, status = Open3.capture3("node", script, "#{@server.url}/mcp", @token, argument, chdir: __dir__)
    status.success? ? JSON.parse(output) : raise(errors)
  end

  %w[2025-03-26 2025-06-18 2025-11-25 2026-07-28].each do |revision|
    it "lets the official client list tools, read the view and record a warning in #{revision}" do
      expect(client("record_warning.js", revision)).to match(
        "revision" => revision, "tools" => include("volunteer_create_warning"), "refused" => include("isError" => true),
        "recorded" => include("structuredContent" => be_done), "view" => start_with("<!DOCTYPE html>")
      )
      expect(stored("SELECT volunteer_id, reason, severity FROM volunteer_warnings WHERE reason LIKE '%#{revision}'"))
        .to eq([[1, "Über #{revision}", "high"]])
    end
  end

  it "asks the official client's user before a refund" do
    id = stored("SELECT id FROM donations WHERE status = 1").dig(0, 0)

    expect(client("confirm_refund.js", id))
      .to match("declined" => need_approval, "accepted" => be_done, "questions" => [/Refund a donation.*Trust.*Paid twice/m] * 2)
    expect(stored("SELECT item_id, whodunnit FROM versions")).to eq([[id, "admin@example.com"]])
  end

  it "has the official client open an approval's page, which approves nothing" do
    id = stored("SELECT id FROM donations WHERE status = 1").dig(0, 0)
    seen = client("open_approval.js", id)

    expect(seen).to match("result" => need_approval, "opened" => [seen.dig("result", "approval_url")])
    expect(stored("SELECT status FROM donations WHERE id = '#{id}'")).to eq([[1]])
  end

  it "outlives bad bodies" do
    statuses = ["\xFF".b, "[" * 100_000, " " * 5_000_000].map { |body| @server.post(body, token: @token).code }

    expect(statuses).to eq(%w[400 400 413])
    expect(@server.rpc("ping", token: @token)).to eq({})
  end
end
