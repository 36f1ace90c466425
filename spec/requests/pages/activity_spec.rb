# frozen_string_literal: true

RSpec.describe "The activity list" do
  before { sign_in admin }

  it "tells an update as a sentence, with its record linked and each field's old and new value" do
    edit(volunteer, hours: 3, team_id: front_desk.id)

    expect(entries.sole).to start_with("Spec changed Volunteer 1. Done Team Kitchen → Front desk Hours 0 → 3 less than a minute ago")
    expect(html.at_css("#calls li a")["href"]).to end_with("/admin/volunteers/#{volunteer.id}")
  end

  it "tells of what was created, commented on and deleted, by name" do
    id = create("Event", attributes: { title: "Fair", team_id: kitchen.id }).fetch("id")
    add_comment("Event", id:, body: "Hello")
    expect(entries).to match([/\ASpec commented on Fair\. Done/, /\ASpec created Fair\. Done.*Title Fair.*Undo…/])

    destroy("Event", id:)
    expect(entries).to match([/\ASpec deleted Fair\. Done/, /\ASpec commented on/, /\ASpec created Event ##{id}\. Done \(gone/])
    expect(buttons).to exclude("Undo…")
  end

  it "tells what an action did to each record, under the admin's own names" do
    call("volunteer_create_warning", id: volunteer.id, reason: "Late")
    call("volunteer_suspend", ids: Array.new(5) { create_volunteer.id }, reason: "Strike", notify: true)

    expect(entries).to match(
      [/\ASpec ran “Suspend volunteers” on Volunteer 2, Volunteer 3, Volunteer 4, and 2 more\. Done.*Active → Suspended.*2 more 5 emails/,
       include("Created Volunteer warning", "Reason Late").and(exclude("VolunteerWarning"))]
    )
  end

  it "counts the rows that were written in bulk" do
    probe_action { Volunteer.update_all(hours: 5) && head(:ok) }
    outsider && probe

    expect(entries.sole).to include("ran “Probe” on Volunteer 2. Done", "2 database rows in all")
  end

  it "gives each call's true outcome, and the past tense only to what happened" do
    2.times { call("volunteer_create_warning", id: volunteer.id, reason: "Late") }
    2.times { call("volunteer_flag", id: volunteer.id, idempotency_key: "k") }
    edit(volunteer, name: "")
    edit(volunteer, hours: 0)
    refund = { id: create_donation(status: :paid).id, reason: "Asked" }
    call("donation_refund", { **refund, dry_run: true })
    decide(call("donation_refund", refund), "Reject")
    call("donation_refund", refund)

    expect(entries.reverse).to match(
      [/\ASpec ran .* Done/, /\ASpec tried to run .* No effect seen/, /\ASpec ran .* Done/, /\ASpec asked again .* Not run again/,
       /\ASpec tried to change Volunteer 1\. Validation failed/, /\ASpec tried to change Volunteer 1\. Nothing to change/,
       include("what would happen", "Nothing was kept. Preview", "Queues the job").and(exclude("Queued", "Changed")),
       /\ASpec asked to run .* Approval required/, /\ASpec asked to run .* You rejected it/]
    )
  end

  it "says what a call that failed had written" do
    probe_action { resource.update!(hours: 2) && raise("Boom") }
    probe && reported_errors

    expect(entries.sole).to start_with("Spec tried to run “Probe” on Volunteer 1. Failed Changed Volunteer 1 Hours 0 → 2")
  end

  it "keeps a value with a newline apart from the next argument" do
    call("volunteer_create_warning", id: volunteer.id, reason: "Late\nseverity: high")
    entries
    sent = html.at_css("#calls details dl")

    expect(sent.css("dt, dd").map { |node| node.text.strip })
      .to eq(["Id", volunteer.id.to_s, "Reason", "Late\nseverity: high", "Severity", "low"])
  end

  it "folds a plan into one entry, among the other calls" do
    edit(outsider, hours: 1)
    apply_plan(plan_update("Volunteer", { team_id: front_desk.id }, ids: Array.new(30) { create_volunteer.id }))
    edit(outsider, hours: 2)

    expect(entries).to match([/Hours 1 → 2/, /\ASpec ran a plan: 30 volunteers: team Kitchen → Front desk Done 30 applied/, /Hours 0 → 1/])
    expect(html.css(".mcp-paging a")).to be_empty
  end

  describe "filters" do
    let(:other) { token_for(admin, name: "Other") }

    before do
      travel_to(Time.utc(2020, 3, 4, 23, 30)) { update("Volunteer", id: volunteer.id, attributes: { hours: 1 }, token: other) }
      edit(create_event, title: "Fair")
      call("volunteer_create_warning", id: volunteer.id, reason: "Late")
    end

    it "narrow it by token, resource and day, alone or together" do
      expect([entries(token_id: token_record(other).id), entries(day: "2020-03-04")]).to all(match([/\AOther changed/]))
      expect([entries(resource: "Event"), entries(resource: "VolunteerWarning")]).to match([[/changed Fair/], [/Record a warning/]])
      expect(entries(resource: "Volunteer", token_id: token_record.id, day: "")).to match([/Record a warning/])
      expect(html.css(".mcp-filters [selected]").map(&:text)).to match([/\ASpec/, "Volunteers"])
    end

    it "take the day in the app's time zone" do
      on_every_controller(:around) { |&action| Time.use_zone("Tokyo", &action) }

      expect([entries(day: "2020-03-04").size, entries(day: "2020-03-05").size]).to eq([0, 1])
    end

    it "find nothing for a value that is not one" do
      [{ day: "2020-13-45" }, { day: "+99999999-01-01" }, { day: "soon" }, { token_id: "x" }, { token_id: "9" * 30 },
       { resource: "%" }, { resource: "a\0b" }].each do |filter|
        expect([filter, entries(**filter), shown]).to match([filter, [], /There are no such calls/])
      end
    end
  end

  it "has none of another user's calls, plans or tokens, whatever the filter" do
    theirs = token_for(coordinator, name: "Theirs")
    update("Event", id: create_event.id, attributes: { title: "Private" }, token: theirs)
    apply_plan(plan_update("Event", { capacity: 77 }, ids: Event.ids, token: theirs), token: theirs)

    [{}, { token_id: token_record(theirs).id }, { resource: "Event" }].each do |filter|
      expect([entries(**filter), page_text]).to match([[], exclude("Theirs", "Private", "capacity")])
    end
    reset! && sign_in(coordinator)
    expect(entries).to match([/Theirs ran a plan.*77/, /Theirs changed Private/])
  end

  it "has only the records and values that its user may read now" do
    outsider.update!(name: "Olive", email: "old@example.com")
    edit(outsider, email: "new@example.com")
    apply_plan(plan_update("Volunteer", { name: "Olivia" }, ids: [outsider.id]))
    expect(entries.join).to include("Olive", "old@example.com")

    on_volunteers { mcp hide: %i[email] }
    expect([entries.join, response.body]).to match([include("Olive"), exclude("old@example.com")])

    admin.coordinator!
    expect([entries.last, response.body]).to match([/Volunteer ##{outsider.id}\. Done \(gone, or no longer open/, exclude("Oliv", "old@")])
    expect(get("/admin/mcp/plan?id=#{plans.sole.id}") && response.body).to exclude("Oliv")
  end

  it "has no old values past history_days, and no Undo" do
    edit(volunteer, hours: 3)
    calls.update_all(created_at: 31.days.ago)

    expect([entries.sole, buttons]).to match([include("Spec changed Volunteer 1. Done").and(exclude("→")), exclude("Undo…")])
  end

  it "shows markup in names and values as text, on every page" do
    markup = %(</dd><img src=x onerror="alert(1)">%{agent}) # rubocop:disable Style/FormatStringToken
    [kitchen, volunteer].each { |record| record.update!(name: markup) }
    edit(volunteer, name: "#{markup}!")
    plan = plan_update("Volunteer", { team_id: front_desk.id }, ids: [volunteer.id])
    apply_plan(plan)

    [-> { get plan["url"] }, -> { entries }, -> { press "Undo…" }].each do |open|
      expect([open.call.then { shown }, html.css(".mcp-page img")]).to match([include("#{markup}!"), be_empty])
    end
  end

  it "does not open the records of a call that was made at another host" do
    edit(volunteer, hours: 3)
    calls.update_all(place: "other.example.com/mcp")

    expect(entries.sole).to include("changed Volunteer ##{volunteer.id}.", "at other.example.com/mcp").and exclude("→", "Undo")
  end

  it "opens records, and links them, under a sub-URI" do
    edit(volunteer, hours: 3)
    calls.update_all(place: "www.example.com/app/mcp")
    get "/admin/mcp", env: { "SCRIPT_NAME" => "/app" }

    expect([shown, html.at_css("#calls li a")["href"]]).to match([/Hours 0 → 3/, end_with("/app/admin/volunteers/#{volunteer.id}")])
  end

  it "still opens when a resource's pages raise, or the resource is gone" do
    edit(volunteer, hours: 3)
    apply_plan(plan_update("Volunteer", { hours: 4 }, ids: [volunteer.id]))
    configure(around_call: ->(*) { raise "No tenant" })
    expect([entries, buttons]).to match([[/ran a plan: 1 volunteer/, /changed Volunteer #/], include("Revoke")])
    expect(reported_errors.map(&:message).uniq).to eq(["No tenant"])

    configure(around_call: nil)
    on_volunteers { controller { def scoped_collection = raise("Broken") } }
    expect([entries.size, reported_errors.map(&:message) - ["Broken"]]).to eq([2, []])

    on_volunteers { mcp false }
    expect(entries.size).to eq(2)
  end
end
