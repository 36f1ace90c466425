# frozen_string_literal: true

require "open3"
require_relative "chromium"

RSpec.describe "The view, in Chromium under the official bridge", :process do
  include_context "with Chromium"

  let(:markup) { %(<img src=x onerror="document.title='ran'"><b>Bo</b></script>) }

  before(:context) do
    skip "it needs Node.js, and bin/test to install the bridge" unless ENV["CI"] || Dir.exist?("#{__dir__}/node_modules")
    bundle = %w[node_modules/.bin/rolldown view_host.js --format iife --platform browser]
    @bridge, errors, status = Open3.capture3({ "PATH" => "#{__dir__}/node_modules/.bin:#{ENV.fetch("PATH")}" }, *bundle, chdir: __dir__)
    raise errors unless status.success?
  end

  before do
    page.visit "about:blank"
    page.execute_script(@bridge)
  end

  # Makes the call, and runs the block inside the view of its result.
  def draw(name, arguments, theme: "light", width: 720, opens_links: true)
    result = rpc("tools/call", { name:, arguments: }).fetch("result")
    html = rpc("resources/read", { uri: tools.dig(name, "_meta", "ui", "resourceUri") }).dig("result", "contents", 0, "text")
    options = { page: html, input: arguments, result:, hostContext: { theme:, locale: "en-US" }, width:, opensLinks: opens_links }
    page.evaluate_async_script("showView(JSON.parse(arguments[0])).then(arguments[1])", JSON.generate(options))
    page.within_frame(0) do
      page.assert_selector "h1"
      yield
    end
    expect(seen("errors")).to be_empty
    expect(seen("methods").uniq - %w[ui/initialize ui/open-link ui/notifications/initialized ui/notifications/size-changed]).to be_empty
  end

  def seen(what) = page.evaluate_script("seen.#{what}")

  def opened(count) = page.document.synchronize { seen("opened").tap { |urls| raise Capybara::ElementNotFound if urls.size < count } }

  def texts(selector) = page.all(selector).map { |element| element.text.squish }

  def table = page.all("tbody tr").map { |row| row.all("th, td").map(&:text) }

  def style(selector, name) = page.evaluate_script("getComputedStyle(document.querySelector('#{selector}')).#{name}")

  def donate(month, amount, **more) = create_donation(received_at: Time.utc(2026, month, 15), amount:, **more)

  [nil, "table"].each do |format|
    it "sorts #{format || "records"} by each column's kind, and keeps each row's link" do
      ten, nine, many = [["Cy", 10], ["al", 9], ["Bo", 100]].map { |name, hours| create_volunteer(name:, hours:) }

      draw("query", { resource: "Volunteer", fields: %w[name hours Team], format: }.compact) do
        expect(texts("th")).to eq(%w[ID Name Hours Team])
        orders = %w[Name Hours Hours].map { |heading| page.click_button(heading).then { table.pluck(1) } }
        expect(orders).to eq([%w[al Bo Cy], %w[al Cy Bo], %w[Bo Cy al]])
        page.first("tbody a").click
        page.find("td", exact_text: "al").click
        page.click_link(ten.id.to_s)
      end
      expect(opened(3)).to eq([many, nine, ten].map { |one| "http://www.example.com/admin/volunteers/#{one.id}" })
    end
  end

  it "says when it has only some rows or none, and gives an address that the host will not open" do
    shift = create_shift
    create_shift

    draw("query", { resource: "Shift", limit: 1, order: "id_asc" }, opens_links: false) do
      page.assert_text "1 of 2 records"
      page.first("tbody a").click
      expect(page.find(".notice").text).to eq("http://www.example.com/admin/teams/#{kitchen.slug}/shifts/#{shift.id}")
    end
    draw("query", { resource: "Donation" }) { expect(page.text.squish).to eq("Donation 0 records") }
  end

  it "draws groups as bars to scale, by their records' names, for the metric that is chosen" do
    [[kitchen, 3000], [kitchen, 1000], [front_desk, 1000]].each { |team, amount| donate(1, amount, team:) }
    ratio = -> { page.evaluate_script("[...document.querySelectorAll('.bar')].map((bar) => bar.offsetWidth)").reduce(:fdiv) }

    draw("aggregate", { resource: "Donation", group_by: %w[team_id], metrics: %w[sum:amount count], order: "count_desc" }) do
      expect([texts(".bars > span"), ratio.call]).to match([["Kitchen", "4,000", "Front desk", "1,000"], be_within(0.05).of(4)])
      page.click_button "Count"
      expect([texts(".bars > span"), ratio.call]).to match([["Kitchen", "2", "Front desk", "1"], be_within(0.05).of(2)])
    end
    draw("aggregate", { resource: "Donation", metrics: %w[count sum:amount] }) do
      expect(texts("dt, dd")).to eq(["Count", "3", "Total amount", "5,000"])
    end
  end

  it "draws periods as a line in the order of time, which breaks at a month without records" do
    { 1 => 100, 2 => 400, 4 => 200 }.each { |month, amount| donate(month, amount) }

    draw("aggregate", { resource: "Donation", group_by: %w[received_at:month], metrics: %w[sum:amount], order: "sum:amount_desc",
                        format: "table" }) do
      dots = page.all("circle", count: 3)
      expect(dots.map { |dot| dot.text(:all) }).to eq(["Jan 2026: 100", "Feb 2026: 400", "Apr 2026: 200"])
      expect(dots.map { |dot| dot.evaluate_script("this.cy.baseVal.value") }).to eq([134, 8, 92])
      expect(page.find("path", visible: :all)[:d].delete("^A-Z")).to eq("MLM")
    end
  end

  it "gives a write's old and new values, and tells a refusal from a save" do
    draw("update", { resource: "Volunteer", id: volunteer.id, attributes: { hours: 3 } }) do
      expect([texts(".badge"), table]).to eq([%w[Updated], [%w[Hours 0 3]]])
      page.click_link "Open in the admin"
    end
    expect([opened(1), volunteer.reload.hours]).to eq([["http://www.example.com/admin/volunteers/#{volunteer.id}"], 3])

    draw("update", { resource: "Volunteer", id: volunteer.id, attributes: { hours: 3 } }) { expect(texts(".badge")).to eq(["No change"]) }
    draw("update", { resource: "Volunteer", id: volunteer.id, attributes: { name: "" } }) do
      expect([texts(".badge"), page.text]).to match([["Validation failed"], /can't be blank/])
    end
    draw("destroy", { resource: "Event", id: create_event.id }) { expect(texts("header .badge")).to eq(%w[Deleted]) }
    draw("add_comment", { resource: "Volunteer", id: volunteer.id, body: "Hi" }) { expect(texts(".badge")).to eq(%w[Added]) }
  end

  it "never shows a later page of groups as all of them" do
    %w[Al Bo Cy].each { |donor| donate(1, 5, donor:) }

    { 0 => "3 groups", 1 => "2 groups, after the first 1" }.each do |offset, extent|
      draw("aggregate", { resource: "Donation", group_by: %w[donor], offset: }) { expect(texts("header .quiet")).to eq([extent]) }
    end
  end

  it "says when a write changed more rows than it lists" do
    create_donation
    change = ->(hours) { { resource: "Volunteer", id: volunteer.id, attributes: { hours: } } }

    draw("update", change[3]) { expect(page.text).to exclude("not all") }
    on_volunteers { after_save { Donation.update_all(amount: 7) } }
    draw("update", change[4]) { expect(page.text).to include("It changes 2 rows, and not all are listed.") }
  end

  it "never shows the host's own failure as a success" do
    text = { error: "The server is out of reach." }.to_json
    failure = { isError: true, content: [{ type: "text", text: }] }

    draw("add_comment", { resource: "Volunteer", id: volunteer.id, body: "Hi" }) { expect(texts(".badge")).to eq(%w[Added]) }
    page.evaluate_async_script("bridge.sendToolResult(arguments[0]).then(arguments[1])", failure)
    page.within_frame(0) { expect([page.find(".notice").text, texts(".badge")]).to eq([text, []]) }
  end

  it "never shows a preview as saved" do
    on_volunteers { mcp dry_run: true }

    draw("create", { resource: "Volunteer", attributes: { name: "Al", email: "al@example.com", team_id: kitchen.id }, dry_run: true }) do
      expect([texts(".badge"), table, texts("a")]).to match([["Preview: nothing was saved"], include(%w[Name Al]), []])
    end
  end

  it "follows a plan from its check to its end" do
    people = Array.new(3) { create_volunteer }
    plan = plan_update("Volunteer", { hours: 5 }, ids: people.map(&:id)).slice("plan")

    draw("show_plan", plan) { expect(texts("header .badge, .items li").first(2)).to eq(["Not run yet", "Volunteer 1 Hours 0 → 5 Ready"]) }
    people.last.update!(hours: 1)
    draw("apply_plan", plan) do
      expect(texts("header .badge, .legend span")).to eq(["Done, with problems", "2 applied", "1 failed"])
      expect(page.find("[role=progressbar]")["aria-valuenow"]).to eq("3")
    end
  end

  it "says that a plan deletes" do
    draw("plan_changes", { tool: "destroy", arguments: { resource: "Event" }, ids: [create_event.id] }) do
      expect(texts("h1, .items a")).to eq(["Plan #{plans.sole.id}: Destroy", "Open day"])
    end
  end

  it "leads to the admin for an approval, and has nothing else to press" do
    on_volunteers { mcp confirm: true }

    draw("update", { resource: "Volunteer", id: volunteer.id, attributes: { hours: 3 } }) { page.find("a, button, input").click }
    expect([opened(1), approvals.sole.state, runs]).to match([[%r{/admin/mcp/approval\?id=#{approvals.sole.id}\z}], "pending", 0])
  end

  it "keeps markup as text, and fits 390 px, in every kind of result" do
    text = "#{markup}#{"w" * 80}"
    volunteer.update!(name: text)
    donate(1, 5, donor: text)
    donate(2, 5)
    change = { resource: "Volunteer", attributes: { name: "#{text}!" } }
    [["query", { resource: "Volunteer" }], ["aggregate", { resource: "Donation", group_by: %w[donor] }],
     ["aggregate", { resource: "Donation", group_by: %w[received_at:month donor] }],
     ["plan_changes", { tool: "update", arguments: change, ids: [volunteer.id] }], ["update", { **change, id: volunteer.id }],
     ["query", { resource: "Volunteer", order: "<b>Bo</b>" }]].each do |name, arguments|
      draw(name, arguments, width: 390) do
        expect(page.text).to include("<b>Bo</b>")
        expect(page.evaluate_script("[document.querySelectorAll('img, b').length, document.title, document.body.scrollWidth]"))
          .to eq([0, "Admin", 390])
      end
    end
  end

  it "follows the host's theme and colours, and asks for its own height" do
    volunteer
    colours = -> { page.within_frame(0) { [style("body", "backgroundColor"), style("body", "color")] } }
    change = ->(context) { page.evaluate_async_script("bridge.sendHostContextChange(arguments[0]).then(arguments[1])", context) }

    draw("query", { resource: "Volunteer" }, theme: "dark") { page.assert_text "Volunteer 1" }
    expect(colours.call).to eq(["rgb(28, 29, 33)", "rgb(236, 238, 242)"])
    change.call({ theme: "light", styles: { variables: { "--color-text-primary" => "rgb(1, 2, 3)" } } })
    page.within_frame(0) { page.assert_selector "html[style*=light]" }
    expect(colours.call).to eq(["rgb(255, 255, 255)", "rgb(1, 2, 3)"])
    page.assert_selector "iframe[height='#{page.within_frame(0) { style("body", "height").to_f.ceil }}']"
  end
end
