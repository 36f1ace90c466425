# frozen_string_literal: true

require "open3"
require_relative "chromium"

RSpec.describe "OAuth, with the official tools", :process do
  include_context "with Chromium"

  before { skip "it needs Node.js, and bin/test to install them" unless ENV["CI"] || Dir.exist?("#{__dir__}/node_modules") }

  let(:url) { "#{page.server.base_url}/mcp" }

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

      page.visit "/admin/mcp"
      page.assert_text "Official client 127.0.0.1, connection"
      page.find("summary", text: "Revoke…").click
      page.click_on "Revoke"
      page.assert_text "No app is connected"
      input.puts
      expect(seen.call).to include("locked_out")
    end

    expect(volunteer.warnings.pluck(:reason)).to contain_exactly("First", "After a refresh")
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

  it "passes the conformance suite's scenario for the server's metadata" do
    output, status = Open3.capture2e("npm", "run", "--silent", "conformance", "--", "authorization", "--url", url,
                                     "--scenario", "authorization-server-metadata-endpoint", chdir: __dir__)

    expect([status, output]).to match([be_success, %r{Passed: ([1-9]\d*)/\1, 0 failed}]), output
  end
end
