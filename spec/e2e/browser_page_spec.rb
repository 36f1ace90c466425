# frozen_string_literal: true

require_relative "chromium"

RSpec.describe "The MCP page, in Chromium", :process do
  include_context "with Chromium"

  let(:donation) { create_donation(status: :paid, donor: "Coral Trust") }

  let(:people) { Array.new(3) { create_volunteer } }
  let(:plan) { plan_update("Volunteer", { team_id: front_desk.id }, ids: people.map(&:id)) }

  before do
    host! "127.0.0.1"
    page.visit "/admin/mcp"
    log_in admin
  end

  def tokens = ActiveadminMcp::ApiToken.all

  def open_url(url) = page.visit(URI(url).request_uri)

  def ask_for_refund = call("donation_refund", id: donation.id, reason: "Paid twice").fetch("approval_url")

  def create_token(name = "Laptop")
    page.fill_in "Name", with: name
    page.click_on "Create token"
  end

  def apply_one_item
    plan
    limits.work_seconds = 0.001
    apply_plan(plan)
  end

  def keyboard = page.driver.browser.keyboard

  def tab_to(label)
    focused = "(e => (e.labels?.[0] ?? e).textContent.trim() || e.value)(document.activeElement)"
    found = (1..80).any? { keyboard.type(:Tab) && page.evaluate_script(focused).delete_suffix("*") == label }
    expect([label, found, page.evaluate_script("getComputedStyle(document.activeElement).outlineWidth")]).to eq([label, true, "2px"])
  end

  def press_key_on(label) = tab_to(label).then { keyboard.type(:Enter) }

  # The second click comes once the next page is there, as a person's does when the server is quick.
  def double_click_on(label, next_text)
    x, y = page.find_button(label).evaluate_script("(r => [r.x + r.width / 2, r.y + r.height / 2])(this.getBoundingClientRect())")
    mouse = page.driver.browser.mouse
    mouse.click(x:, y:)
    page.assert_text next_text
    mouse.click(x:, y:, count: 2)
    page.driver.wait_for_network_idle
  end

  def unfold = page.execute_script("document.querySelectorAll('details').forEach((one) => { one.open = true })")

  # What the page, or a control or a value in it, has past the edge of the screen or of its own box.
  def overflow
    page.evaluate_script(<<~JS)
      [document.documentElement, ...document.querySelectorAll(".mcp-page :is(a, button, input, select, summary, textarea, dd)")]
        .filter((e) => e.getBoundingClientRect().right > 390 || e.scrollWidth > e.clientWidth + 1 && e.matches("html, textarea, dd"))
        .map((e) => e.outerHTML.slice(0, 100))
    JS
  end

  # As a client that was given the configuration on the page.
  def refund(server)
    body = message("tools/call", { name: "donation_refund", arguments: { id: donation.id, reason: "Paid twice" } })
    reply = Net::HTTP.post(URI(server["url"]), JSON.generate(body), server["headers"].merge("Content-Type" => "application/json"))
    reply.code == "200" ? JSON.parse(JSON.parse(reply.body).dig("result", "content", 0, "text")) : reply.code
  end

  it "creates a token, approves its call and revokes it" do
    page.fill_in "Name", with: "Refund agent"
    page.select "Read and write", from: "Access"
    page.check "Donations"
    page.click_on "Create token"
    page.assert_text "Copy it now"
    server = JSON.parse(page.find_by_id("configuration").value).dig("mcpServers", "admin")

    page.visit refund(server).fetch("approval_url")
    expect(page.text).to include("Refund agent", "Refund a donation", "Coral Trust", "Paid twice", "Preview",
                                 "Queues the job “Send Refund”")
    expect(donation.reload).to be_paid
    page.click_on "Approve"
    page.assert_text "You approved this call"
    expect([refund(server), donation.reload]).to match([be_done, be_refunded])

    page.click_on "Back to MCP"
    page.assert_text "Queued the job “Send Refund”"
    page.assert_no_selector :button, "Revoke"
    page.find("summary", text: "Revoke…").click
    page.assert_text "This cannot be taken back"
    expect(tokens.sole).to be_active
    page.click_on "Revoke"
    page.assert_text "You have no tokens"
    expect(refund(server)).to eq("401")
  end

  it "leaves a call approved after a double click on Approve" do
    open_url ask_for_refund
    double_click_on "Approve", "You approved this call"

    expect(approvals.sole.state).to eq("approved")
  end

  it "makes no second token on a reload, and copies the first" do
    create_token
    raw = page.find_by_id("token").value
    page.find("[data-mcp-copy=token]").click
    page.assert_text "Copied"
    page.find_field("Name").click
    page.driver.browser.page.command("Input.dispatchKeyEvent", type: "keyDown", commands: ["paste"])
    page.assert_selector :field, "Name", with: raw

    page.refresh
    page.assert_text "no second token was made"
    expect([tokens.count, ping_status(token: raw)]).to eq([1, 200])
  end

  it "shows a plan's progress as the agent goes on, and stops it" do
    apply_one_item
    open_url plan["url"]
    page.assert_text "1 applied, 2 remaining"
    apply_one_item
    page.assert_text "2 applied, 1 remaining"
    expect(page.find("progress").evaluate_script("[this.value, this.max]")).to eq([2, 3])

    page.click_on "Stop"
    page.assert_text "You stopped it"
    expect([apply_plan(plan), front_desk.volunteers.count]).to match([exclude("status" => "done"), 2])
  end

  it "undoes a plan to its end, though that takes several requests and Undo now is clicked twice" do
    apply_plan(plan)
    limits.work_seconds = 0.001
    page.visit "/admin/mcp"
    page.click_on "Undo…"
    page.assert_text "3 volunteers: team Front desk → Kitchen"
    expect(front_desk.volunteers.count).to eq(3)

    double_click_on "Undo now", /It is running|It has finished/
    page.assert_text "It has finished"
    expect([front_desk.volunteers.count, page.text]).to match([0, /3 applied/])
  end

  it "works by keyboard alone" do
    tab_to "Name"
    keyboard.type("Laptop", :Enter)
    page.assert_text "Copy it now"
    press_key_on "Copy"
    page.assert_text "Copied"
    %w[Revoke… Revoke].each { |label| press_key_on label }
    page.assert_text "was revoked"

    edit(volunteer, hours: 3) && ask_for_refund
    page.visit "/admin/mcp"
    { "Review" => "An agent wants", "Approve" => "You approved", "Back to MCP" => "Activity", "Undo…" => "Nothing has been undone",
      "Undo now" => "It has finished" }.each { |label, text| press_key_on(label).then { page.assert_text text } }
    expect([tokens.first.active?, approvals.sole.state, runs]).to eq([false, "approved", 0])
  end

  context "when the screen is 390 px wide" do
    before { page.current_window.resize_to(390, 700) }

    it "has nothing out of sight to the side, on any page" do
      token_record.update!(name: "N" * 100)
      edit(volunteer, name: "W" * 120, email: "#{"a" * 60}@example.com")
      apply_one_item
      ["/admin/mcp", plan["url"], ask_for_refund, authorization_url(resource: "#{page.server.base_url}/mcp")].each do |url|
        open_url URI.join(page.server.base_url, url).to_s
        unfold
        expect([url, page.has_css?(".mcp-page :is(dl, form)"), overflow]).to eq([url, true, []])
      end
    end

    it "shows the whole of a new token, and the form's error without scrolling" do
      create_token ""
      expect(page.find(".inline-errors").evaluate_script("this.getBoundingClientRect().bottom")).to be_between(0, 700)

      create_token
      expect([page.find_by_id("token").evaluate_script("this.scrollHeight - this.clientHeight"), overflow]).to match([be <= 1, []])
    end

    it "breaks lines between words" do
      edit(volunteer, name: "Wolfeschlegelsteinhausen Featherstonehaugh Cholmondeley", team_id: front_desk.id)
      page.visit "/admin/mcp"
      unfold

      expect(page.evaluate_script(<<~JS)).to eq([])
        [...document.querySelectorAll(".mcp-list :is(.mcp-text, dt, dd, p)")].flatMap((e) => [...e.childNodes])
          .filter((node) => node.data).flatMap((node) => [...node.data.matchAll(/[a-z]+/gi)].filter((word) => {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            return range.getClientRects().length > 1;
          }).map(String))
      JS
    end
  end
end
