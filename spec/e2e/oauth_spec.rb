# frozen_string_literal: true

require "open3"
require_relative "chromium"

RSpec.describe "OAuth, with the official tools", :process do
  include_context "with Chromium"

  before { skip "it needs Node.js, and bin/test to install them" unless ENV["CI"] || Dir.exist?("#{__dir__}/node_modules") }

  let(:root) { "" }
  let(:url) { "#{page.server.base_url}#{root}/mcp" }

  shared_examples "a whole connection" do
    it "connects the client from the URL alone, refreshes, and locks it out after Revoke" do
      Open3.popen2("timeout", "120", "node", "connect_by_oauth.js", url, volunteer.id.to_s, chdir: __dir__) do |input, output, _|
        seen = -> { JSON.parse(output.readline) }
        page.visit seen.call.fetch("open")
        log_in admin
        page.select "Read and write", from: "Access"
        page.check "Volunteers"
        page.click_on "Allow"
        page.assert_text "Connected"
        expect(seen.call).to be_done

        internal(:Credential).where(kind: "access").update_all(expires_at: Time.now)
        input.puts
        expect(seen.call).to be_done.and include("rotated" => true)

        page.visit "#{root}/admin/mcp"
        page.assert_text "Official client 127.0.0.1, connection"
        page.find("summary", text: "Revoke…").click
        page.click_on "Revoke"
        page.assert_text "No app is connected"
        input.puts
        expect(seen.call).to include("locked_out")
      end

      expect(volunteer.warnings.pluck(:reason)).to contain_exactly("First", "After a refresh")
    end
  end

  it_behaves_like "a whole connection"

  context "when the app is under a sub-URI, and gets nothing else of its host" do
    include_context "with a sub-URI"

    let(:page) { Capybara::Session.new(:chromium, app) }

    it_behaves_like "a whole connection"
  end

  it "sends the browser back with access_denied on Deny" do
    redirect_uri = "#{page.server.base_url}/admin"
    client_id = register_client({ redirect_uris: [redirect_uri] })["client_id"]
    page.visit URI(authorization_url(client_id:, redirect_uri:, resource: url)).request_uri
    log_in admin
    page.click_on "Deny"

    page.assert_current_path(/error=access_denied/)
    expect(grants).to be_empty
  end

  # Cuprite turns the same-origin policy off, so this drives Chromium without it.
  it "lets a page of another origin call, once that origin is allowed" do
    browser = Ferrum::Browser.new(timeout: 60, process_timeout: 60, browser_options: { "no-sandbox": nil })
    undo << -> { browser.quit }
    console = Capybara::Server.new(->(_) { [200, { "content-type" => "text/html" }, ["Console"]] }).boot.base_url
    browser.go_to(console)
    headers = { "Authorization" => "Bearer #{default_token}", "Content-Type" => "application/json", "MCP-Protocol-Version" => "2025-11-25" }
    script = "fetch(arguments[0], arguments[1]).then((reply) => reply.json(), String).then(arguments[2])"
    ping = -> { browser.evaluate_async(script, 10, url, { method: "POST", headers:, body: message("ping").to_json }) }
    expect(ping.call).to include("Failed to fetch")

    configure(allowed_origins: [console])
    expect(ping.call).to include("result" => {})
  end

  it "passes the conformance suite's scenario for the server's metadata" do
    output, status = Open3.capture2e("npm", "run", "--silent", "conformance", "--", "authorization", "--url", url,
                                     "--scenario", "authorization-server-metadata-endpoint", chdir: __dir__)

    expect([status, output]).to match([be_success, %r{Passed: ([1-9]\d*)/\1, 0 failed}]), output
  end
end
