# frozen_string_literal: true

require_relative "chromium"

RSpec.describe "The MCP page, in Chromium", :process do
  include_context "with Chromium"

  let(:donation) { create_donation(status: :paid, donor: "Coral Trust") }

  # As a client that was given the configuration on the page.
  def refund(server)
    body = message("tools/call", { name: "donation_refund", arguments: { id: donation.id, reason: "Paid twice" } })
    reply = Net::HTTP.post(URI(server["url"]), JSON.generate(body), server["headers"].merge("Content-Type" => "application/json"))
    reply.code == "200" ? JSON.parse(JSON.parse(reply.body).dig("result", "content", 0, "text")) : reply.code
  end

  it "creates a token, approves its call and revokes it" do
    page.visit "/admin/mcp"
    log_in admin
    page.fill_in "Name", with: "Refund agent"
    page.select "Read and write", from: "Access"
    page.check "Donations"
    page.click_on "Create token"
    page.assert_text "Copy it now"
    server = JSON.parse(page.find_by_id("configuration").value).dig("mcpServers", "admin")

    page.visit refund(server).fetch("approval_url")
    expect(page.text).to include("Refund agent", "Refund a donation", "Coral Trust", "Paid twice", "Preview", "Queues SendRefundJob")
    expect(donation.reload).to be_paid
    page.click_on "Approve"
    page.assert_text "You approved this call"
    expect([refund(server), donation.reload]).to match([be_done, be_refunded])

    page.click_on "Back to MCP"
    page.assert_text "Queued SendRefundJob"
    page.click_on "Revoke"
    page.assert_text "You have no tokens"
    expect(refund(server)).to eq("401")
  end
end
