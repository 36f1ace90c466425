# frozen_string_literal: true

RSpec.describe "A plan's page" do
  let(:people) { Array.new(3) { create_volunteer } }
  let(:plan) { plan_update("Volunteer", { team_id: front_desk.id }, ids: people.map(&:id)) }

  before { sign_in admin }

  def moved = front_desk.volunteers.count

  def open_plan = get(plan["url"]) && shown

  def items = html.css("#items .mcp-list > li").map { |item| read(item) }

  def start_it
    plan
    limits.work_seconds = 0.001
    apply_plan(plan).tap { limits.work_seconds = 20 }
  end

  it "asks for approval with a summary first, and then the records a page at a time" do
    insert_volunteers(107) { {} }
    big = plan_update("Volunteer", { team_id: front_desk.id }, q: { team_id_eq: kitchen.id })
    big = show_plan(big) while big["status"] == "checking"
    get apply_plan(big).fetch("approval_url")
    expect([shown, buttons]).to match([start_with("Summary 107 volunteers: team Kitchen → Front desk An agent wants"), %w[Approve Reject]])

    pages = [items, follow("Next") && items, follow("Next") && items]
    expect(pages.map(&:size)).to eq([50, 50, 7])
    expect(pages.flatten.map { |item| item[/\A\d+\. Helper (\d+) Team Kitchen → Front desk\z/, 1].to_i }).to match_array(0...107)
    expect(html.css(".mcp-paging a").map(&:text)).to eq(%w[Previous])
  end

  context "when it needs approval" do
    before { limits.unapproved_items = 2 }

    it "lets it run once approved" do
      decide(apply_plan(plan), "Approve")
      expect([shown, moved]).to match([/You approved this plan, and it has not started/, 0])

      expect([apply_plan(plan), open_plan, buttons]).to match([have_applied(3), /It has finished\. 3 applied/, ["Undo…"]])
    end

    it "keeps it from running once rejected" do
      decide(apply_plan(plan), "Reject")

      expect([shown, apply_plan(plan), moved]).to match([/You rejected this plan/, fail_with(:not_permitted), 0])
    end

    it "offers no Approve once its token is revoked, or it has lapsed" do
      apply_plan(plan)
      expect(travel(61.minutes) { [open_plan, buttons] }).to match([/It lapsed/, []])

      token_record.revoke!
      expect([open_plan, buttons]).to match([/has been revoked/, []])
    end
  end

  it "shows an action's arguments" do
    get plan_changes("volunteer_create_warning", arguments: { reason: "No-show" }, ids: [volunteer.id])["url"]

    expect([shown, items])
      .to match([/Record a warning against a volunteer, for 1 volunteer: reason No-show/, [/Volunteer 1.*Reason No-show/]])
  end

  it "can list only the items that have a problem" do
    rows = people.zip(["Ada", "", "Grace"]).map { |one, name| { id: one.id, attributes: { name: } } }
    get plan_changes("update", arguments: { resource: "Volunteer" }, rows:)["url"]
    expect(shown).to include("2 ready, 1 with a problem")

    expect(follow("Show only the 1 with a problem") && items).to match([/\A2\. Volunteer 2 Will not run .*can't be blank/])
    expect(follow("Show all") && items.size).to eq(3)
  end

  it "has a progress bar and Stop while it runs, as has the MCP page" do
    start_it

    ["/admin/mcp", plan["url"]].each do |url|
      get url
      expect([html.at_css("progress").to_h, shown, buttons])
        .to match([include("value" => "1", "max" => "3"), /1 applied, 2 remaining/, include("Stop")])
    end
    get html.at_css("[data-mcp-progress]")["data-mcp-progress"]
    expect(response.parsed_body).to eq("state" => "running", "value" => 1, "text" => "1 applied, 2 remaining")
  end

  it "stops it, so that the agent cannot go on until the person lets it" do
    start_it && open_plan && press("Stop")
    expect([shown, apply_plan(plan), moved]).to match([/You stopped it/, exclude("status" => "done"), 1])

    open_plan && press("Let it go on")
    expect([apply_plan(plan), moved]).to match([have_applied(3), 3])
  end

  it "does not run an agent's plan as the person" do
    open_plan
    post "/admin/mcp/run_plan", params: { id: plan["plan"], start: true, authenticity_token: html.at_css("[name=csrf-token]")["content"] }

    expect([response.status, moved, plans.sole.status]).to eq([303, 0, "ready"])
  end

  it "is not another user's to see, stop, run or undo" do
    start_it
    reset! && sign_in(AdminUser.create!(email: "second@example.com", password: "password", role: :admin))
    expect(get("/admin/mcp") && page_text).to exclude("Running now", "Front desk")

    params = { id: plan["plan"], authenticity_token: html.at_css("[name=csrf-token]")["content"] }
    statuses = [*%w[plan progress].map { |action| get("/admin/mcp/#{action}", params:) },
                *%w[stop_plan release_plan run_plan].map { |action| post("/admin/mcp/#{action}", params:) },
                *[{ plan_id: plan["plan"] }, { call_id: calls.last.id }].map { |id| post("/admin/mcp/undo", params: params.merge(id)) }]
    expect([statuses.uniq, plans.sole.status, moved]).to eq([[404], "running", 1])
  end

  it "is not moved by a GET or a forged request" do
    start_it

    %w[stop_plan release_plan run_plan undo].each do |action|
      expect(%i[post get].map { |verb| send(verb, "/admin/mcp/#{action}", params: { id: plan["plan"] }) }).to eq([422, 404])
    end
    expect(plans.sole.status).to eq("running")
  end

  describe "for an undo" do
    def plan_the_undo = entries && press("Undo…")

    it "shows what it will restore and what it cannot, and changes nothing until it is told to" do
      apply_plan(plan)
      people.first.update!(team: Team.create!(name: "Garden"))
      leaving_the_database_as_it_is { plan_the_undo }
      expect(shown).to include("2 volunteers: team Front desk → Kitchen", "Nothing has been undone yet", "2 ready, 1 with a problem")
      expect(items).to match([/Volunteer 3 Team Front desk → Kitchen/, /Volunteer 2 Team/, /Volunteer 1 Will not run Team changed in the/])

      press "Undo now"
      expect([shown, people.map { |one| one.reload.team.name }]).to match([/2 applied, 1 skipped/, %w[Garden Kitchen Kitchen]])
      expect(entries).to match([/\AYou ran an undo: 2 volunteers.*Partly done/, /\ASpec ran a plan.*Done Partly undone/])
    end

    it "lists the mail and the jobs that stay" do
      on_volunteers { after_save { |one| VolunteerMailer.notice(one, "Changed").deliver_now && AnnounceEventJob.perform_later("x") } }
      edit(volunteer, hours: 3) && plan_the_undo

      expect(shown).to match(/This will not be undone 1 email has been sent\. Jobs that were queued are not recalled/)
    end

    it "says why, when nothing can be undone" do
      apply_plan(plan_changes("volunteer_create_warning", arguments: { reason: "Late" }, ids: [volunteer.id]))
      plan_the_undo

      expect([shown, plans.count]).to match([/That cannot be undone\. These actions declare no undo/, 1])
    end

    it "runs as the person, though the token is revoked and the record limit is reached, and only once" do
      limits.changed_records_per_hour = 3
      apply_plan(plan)
      expect(edit(people.first, hours: 1)).to fail_with(:rate_limited)
      token_record.revoke!
      plan_the_undo
      form = html.css("form[action$=run_plan] input[name]").to_h { |input| [input["name"], input["value"]] }
      2.times { post "/admin/mcp/run_plan", params: form }

      expect([moved, calls.where(token_id: nil).map { |row| [row.user, row.outcome] }]).to eq([0, [[admin, "ok"]] * 3])
      expect(entries.last).to include("Done Undone").and exclude("Undo…")
    end

    it "takes back one call, and the press stands for its approval" do
      edit(volunteer, hours: 3)
      on_volunteers { mcp confirm: true }
      plan_the_undo && press("Undo now")

      expect([runs, approvals.count, entries.last]).to match([0, 0, include("Done Undone").and(exclude("Undo…"))])
    end

    it "passes the person's own gates when it runs" do
      edit(volunteer, hours: 3) && plan_the_undo
      admin.viewer!
      press "Undo now"

      expect([runs, shown]).to match([3, exclude("1 applied")])
    end

    it "is not offered where the server is read-only" do
      edit(volunteer, hours: 3) && entries
      configure(read_only: true)

      expect([press("Undo…").then { response.status }, entries && buttons, plans.count]).to match([404, exclude("Undo…"), 0])
    end
  end
end
