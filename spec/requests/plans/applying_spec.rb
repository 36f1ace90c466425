# frozen_string_literal: true

RSpec.describe "apply_plan" do
  let!(:crew) { Array.new(8) { create_volunteer } }
  let(:ids) { crew.map(&:id) }

  def hours = Volunteer.order(:id).pluck(:hours)

  def counting_plan(**options) = plan_changes("volunteer_probe", ids:, **options)

  # Each run adds an hour, and then does what the block says for its place among the crew.
  def action_that(&more)
    first = ids.first
    probe_action do
      resource.update!(hours: resource.hours + 1)
      more.call(resource.id - first)
      head :ok
    end
  end

  it "refuses a plan with problems, unless it may skip them" do
    plan = plan_update("Volunteer", { hours: 2 }, ids: [ids[0], 0])

    expect([apply_plan(plan), hours.sum]).to match([fail_with(:invalid_arguments, /1 of .* 2 items.*skip_problems/), 0])
    expect([apply_plan(plan, skip_problems: true), hours.sum]).to match([have_applied(1, skipped: 1), 2])
  end

  it "advises apply_plan alone only for a plan that it would run" do
    notes = [ids.first(2), [ids[0], 0]].map { |some| plan_update("Volunteer", { hours: 2 }, ids: some)["note"] }

    expect(notes).to match(["Nothing has run. Call apply_plan.", /Make a new plan .* skip_problems: true/])
  end

  it "runs nothing of a finished plan, and keeps none of its arguments" do
    counting_action
    plan = counting_plan

    expect(Array.new(2) { apply_plan(plan) }).to all(have_applied(8))
    travel 2.hours
    expect([apply_plan(plan), hours, internal(:PlanItem).pluck(:arguments)]).to match([have_applied(8), [1] * 8, all(be_nil)])
  end

  it "fails an update whose own fields have changed, and an action whose record has" do
    plan = plan_update("Volunteer", { hours: 0, name: "New" }, ids: ids.first(4))
    flags = plan_changes("volunteer_flag", ids: ids.last(2))
    edits = { 0 => { name: "Theirs" }, 1 => { hours: 3 }, 2 => { email: "x@example.com" }, 7 => { hours: 1 } }
    edits.each { |place, edit| crew[place].update!(edit) }

    expect(apply_plan(plan)).to have_applied(2, failed: 2).and have_problems([:conflict, /name changed/], [:conflict, /hours changed/])
    expect(crew.first(3).map { |one| one.reload.slice(:name, :hours).values }).to eq([["Theirs", 0], ["Volunteer 2", 3], ["New", 0]])
    expect([apply_plan(flags), crew[2].email]).to match([have_applied(1, failed: 1), "x@example.com"])
  end

  it "stops after five failures in a row, and goes on when it is applied again" do
    action_that { |place| raise ActiveRecord::RecordNotUnique if (1..6).cover?(place) }
    plan = counting_plan

    expect(apply_plan(plan)).to include("status" => "stopped", "applied" => 1, "failed" => 5, "remaining" => 2)
    expect([apply_plan(plan), hours]).to match([have_applied(2, failed: 6), [1] * 8])
  end

  it "says which items the app may have declined" do
    probe_action { redirect_to resource_path, alert: "Not today" }
    done = apply_plan(plan_changes("volunteer_probe", ids: ids.first(1)))

    expect(done).to have_applied(1, unconfirmed: 1, items: [include("status" => "unconfirmed", "note" => /Not today/)])
  end

  it "works for work_seconds, and counts each request as one call" do
    counting_action
    plan = counting_plan
    limits.work_seconds = 0.0001
    expect(Array.new(2) { apply_plan(plan).values_at("status", "applied", "remaining") }).to eq([["running", 1, 7], ["running", 2, 6]])

    limits.work_seconds = 20
    limits.calls_per_minute = 4
    expect(apply_plan(plan)).to have_applied(8)
  end

  it "does not start past the record limit, and stops where its items reach it" do
    action_that { Skill.create!(name: "More") }
    plan = counting_plan
    limits.changed_records_per_hour = 7
    expect([apply_plan(plan), hours.sum]).to match([fail_with(:rate_limited, /8 items/), 0])

    limits.changed_records_per_hour = 8
    expect(apply_plan(plan)).to include("status" => "stopped", "applied" => 4, "failed" => 0, "note" => /limit/)
    limits.changed_records_per_hour = nil
    expect([apply_plan(plan), hours]).to match([have_applied(8), [1] * 8])
  end

  { "its user is demoted" => -> { AdminUser.update_all(role: "viewer") },
    "its user has left" => -> { AdminUser.update_all(role: "departed") },
    "its user is locked" => -> { AdminUser.update_all(locked_at: Time.now) },
    "its token is revoked" => -> { ActiveadminMcp::ApiToken.update_all(revoked_at: Time.now) } }.each do |event, change|
    it "stops at once, and loses no item, when #{event}" do
      action_that { |place| change.call if place == 1 }
      plan = counting_plan
      expect([apply_plan(plan), hours.sum]).to match([include("status" => "stopped", "applied" => 2, "failed" => 0, "remaining" => 6), 2])

      admin.reload.update!(role: "admin", locked_at: nil) && token_record.update!(revoked_at: nil)
      expect([apply_plan(plan), hours]).to match([have_applied(8), [1] * 8])
    end
  end

  it "stops at once for a demotion or the limit, though the app notes each visit" do
    action_that { |place| AdminUser.update_all(role: "viewer") if place == 1 }
    on_volunteers { before_action { PublishRotaJob.perform_later && Skill.create!(name: "Seen") } }
    plan = counting_plan
    expect(apply_plan(plan)).to include("status" => "stopped", "applied" => 2, "failed" => 1, "note" => /no longer/)

    admin.reload.admin!
    limits.changed_records_per_hour = 1
    expect(apply_plan(plan)).to include("status" => "stopped", "failed" => 1, "remaining" => 5, "note" => /limit/)
  end

  it "stops, and does not blame the audit trail, where its tool is gone" do
    counting_action
    plan = counting_plan
    AdminChanges.registrations.clear && AdminChanges.reload

    expect(apply_plan(plan)).to include("status" => "stopped", "remaining" => 8, "note" => /no longer/)
  end

  it "takes the audit trail's word for an item whose process died after its call had ended" do
    probe_action { resource.hours.zero? ? head(:ok) : resource.update!(hours: resource.hours - 2) && head(:ok) }
    crew.first(3).zip([2, 0, 1]) { |one, hours| one.update!(hours:) }
    done = apply_plan(plan_changes("volunteer_probe", ids: ids.first(3)))
    internal(:PlanItem).update_all(state: "running", problem: nil, call_id: nil) && plans.update_all(finished_at: nil)
    travel 21.seconds
    again = apply_plan(done)

    expect(done).to have_applied(2, unconfirmed: 1, failed: 1).and have_problems([:validation_failed])
    expect(again).to have_applied(2, unconfirmed: 1, failed: 1).and have_problems([:validation_failed]).and exclude("died")
  end

  it "no longer tells what the app said of a record that the user can no longer read" do
    probe_action { resource.update!(hours: 99) }
    on_volunteers do
      member_action(:decline, method: :post, mcp: { description: "x" }) { redirect_to "/admin", alert: "Not #{resource.email}" }
    end
    Volunteer.validate { errors.add(:hours, "are too many for #{email}") if hours == 99 }
    undo << -> { Volunteer.skip_callback(:validate, Volunteer._validate_callbacks.map(&:filter).last) }
    made = [plan_changes("volunteer_decline", ids:), counting_plan, plan_update("Volunteer", { hours: 99 }, ids:)]
    told = -> { made.flat_map { |plan| [apply_plan(plan), show_plan(plan)] }.map(&:to_json) }
    expect(told.call).to all(include(crew[0].email))

    admin.coordinator!
    expect(told.call).to all(exclude("@example.com"))
  end

  it "cannot be found while its items are still being stored" do
    counting_action
    limits.unapproved_items = 7
    seen = []
    ask = lambda do |event|
      seen << in_background("apply_plan", plan: plans.last.id).value if event.payload[:sql].match?(/INSERT INTO .mcp_plan_items/)
    end
    ActiveSupport::Notifications.subscribed(ask, "sql.active_record") { counting_plan }

    expect([seen.to_json, hours.sum]).to match([/not_found/, 0])
  end

  it "reports an item whose process died, and goes on with the rest" do
    action_that { |place| throw :killed if place == 2 }
    plan = counting_plan
    catch(:killed) { apply_plan(plan) }
    limits.work_seconds = 0.1
    expect(apply_plan(plan)).to include("status" => "running", "applied" => 2, "remaining" => 6)

    limits.work_seconds = 20
    travel 21.seconds
    expect(apply_plan(plan)).to have_applied(7, failed: 1, died: 1, problems: [include("item" => 3, "id" => ids[2], "error" => /died/)])
    expect(hours).to eq([1] * 8)
  end

  it "runs each item once for requests that race" do
    counting_action
    plan = counting_plan

    expect([in_processes(1..3) { apply_plan(plan) }, hours, calls.count]).to match([all(have_applied(8)), [1] * 8, 8])
  end

  it "is its own token's, at its own host, for an hour after its last use" do
    counting_action
    plan = counting_plan
    expect(apply_plan(plan, token: token_for(admin))).to eq(apply_plan({ "plan" => 0 })).and fail_with(:not_found)
    host! "south.example.com"
    expect(apply_plan(plan)).to fail_with(:not_found)

    host! "www.example.com"
    expect(Array.new(2) { travel(59.minutes).then { show_plan(plan) } }).to all(include("status" => "ready"))
    travel 61.minutes
    expect([apply_plan(plan), hours.sum]).to match([fail_with(:not_found, /lapsed/), 0])
  end

  it "enters the app's around_call for each item, and keeps its own rows out of it" do
    counting_action
    plan = counting_plan
    configure(around_call: ->(*, &work) { ApplicationRecord.transaction { work.call && raise(ActiveRecord::Rollback) } })
    apply_plan(plan)

    expect([hours.sum, calls.count, plans.sole.status]).to eq([0, 8, "done"])
  end

  describe "with an approval" do
    before { sign_in admin }

    it "asks once, for as long as the plan lasts" do
      counting_action(confirm: true)
      plan = counting_plan
      asked = Array.new(2) { apply_plan(plan) }
      expect([plan, asked, approvals.count, hours.sum]).to match([include("needs_approval" => true), all(need_approval), 1, 0])

      decide(asked.first, "Approve")
      limits.work_seconds = 0.0001
      8.times { travel(50.minutes).then { apply_plan(plan) } }
      expect(hours).to eq([1] * 8)
    end

    it "asks past unapproved_items, and takes no for an answer" do
      counting_action
      limits.unapproved_items = 7
      plan = counting_plan
      decide(apply_plan(plan), "Reject")

      expect([apply_plan(plan), hours.sum]).to match([fail_with(:not_permitted, /rejected/), 0])
      expect(apply_plan(plan_changes("volunteer_probe", ids: ids.first(7)))).to have_applied(7)
    end

    it "asks through the client, unless an item says :in_admin" do
      counting_action(confirm: :in_admin)
      limits.unapproved_items = 1
      meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN,
               "io.modelcontextprotocol/clientCapabilities" => { elicitation: {} } }
      send = lambda do |plan, **more|
        modern_rpc("tools/call", { name: "apply_plan", arguments: plan.slice("plan"), _meta: meta, **more })["result"]
      end
      plan = plan_update("Volunteer", { team_id: front_desk.id }, ids:)
      asked = send.call(plan)
      key, question = asked["inputRequests"].first

      expect([question.dig("params", "message"), send.call(counting_plan).to_json])
        .to match([/8 volunteers: team Kitchen → Front desk/, /approval_required/])
      answer = { key => { action: "accept", content: question.dig("params", "requestedSchema", "properties").transform_values { true } } }
      expect(send.call(plan, requestState: asked["requestState"], inputResponses: answer)["structuredContent"]).to have_applied(8)
    end

    it "does not run an item that has come to need one" do
      counting_action
      plan = counting_plan
      on_volunteers { mcp confirm: true }

      expect([apply_plan(plan)["problems"], hours.sum]).to match([all(include("code" => "conflict", "error" => /approval/)), 0])
    end
  end
end
