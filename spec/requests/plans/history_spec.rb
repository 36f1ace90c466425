# frozen_string_literal: true

RSpec.describe "history" do
  it "has each write, newest first, with its old and new values" do
    first = edit(volunteer, hours: 3)
    second = call("volunteer_suspend", ids: [volunteer.id], reason: "Strike", notify: true)
    suspended = { "status" => %w[active suspended], "status_reason" => [nil, "Strike"] }

    expect([first, second].map { |result| result.dig("effects", "records", 0, "changes") }).to eq([{ "hours" => [0, 3] }, suspended])
    expect(history["calls"]).to match(
      [{ "call" => second["call"], "tool" => "volunteer_suspend", "at" => /\A20.*Z\z/, "token" => "Spec", "outcome" => "ok", "plan" => nil,
         "records" => [{ "resource" => "Volunteer", "id" => volunteer.id, "change" => "updated", "changes" => suspended }],
         "jobs" => [], "mails" => 1 },
       include("call" => calls.first.id, "records" => [include("changes" => { "hours" => [0, 3] })])]
    )
  end

  describe "of a nested record that has no page of its own" do
    include_context "with a kennel"
    with_tables { create_table(:remarks) { |t| t.references(:about, polymorphic: true) && t.string(:body) } }

    it "opens the index of its own parent, and no other's" do
      opened = []
      searchable("Remark") { belongs_to :about, polymorphic: true }
      Owner.has_many :remarks, as: :about
      [Owner, Pet].each do |model|
        model.after_update { Remark.create!(about: self, body: "Now #{name}") }
        register_on(model) { permit_params :name }
      end
      register_on(Remark) do
        belongs_to :owner
        actions :index
        before_action { opened << parent.id }
      end
      update("Pet", id: tom.id, attributes: { name: "Max" })
      expect([latest_records.pluck("resource"), opened]).to eq([%w[Pet], []])

      update("Owner", id: bob.id, attributes: { name: "Rob" })
      expect(opened.uniq).to eq([bob.id])
      expect(latest_records).to include(include("resource" => "Remark", "changes" => include("body" => [nil, "Now Rob"])))
    end
  end

  it "gives a replay the first call's id, and lists neither it nor a preview" do
    results = Array.new(2) { call("volunteer_flag", id: volunteer.id, idempotency_key: "k") }
    call("donation_refund", id: create_donation(status: :paid).id, reason: "x", dry_run: true)

    expect([results.pluck("call"), history["calls"].pluck("call")]).to eq([[calls.first.id] * 2, [calls.first.id]])
  end

  it "has what was created and deleted, lists, children, and writes that ran no callback" do
    skill = Skill.create!(name: "Driving")
    id = create("Event", attributes: { title: "Fair", team_id: kitchen.id, venue_attributes: { name: "Hall" } })["id"]
    expect(latest_records).to match([include("id" => id, "change" => "created", "changes" => include("title" => [nil, "Fair"]))])

    update("Event", id:, attributes: { skill_ids: [skill.id], venue_attributes: { name: "Barn" } })
    expect(latest_records.sole["changes"]).to match("skill_ids" => [[], [skill.id]],
                                                    "venue_attributes" => [include("name" => "Hall"), include("name" => "Barn")])
    destroy("Event", id:)
    expect(latest_records).to eq([{ "resource" => "Event", "id" => id, "change" => "deleted", "changes" => {} }])

    probe_action { resource.update_column(:hours, 9) && head(:ok) }
    expect([probe.dig("effects", "rows"), latest_records.sole["changes"]]).to eq([1, { "hours" => [0, 9] }])
  end

  it "tells a call that was refused, or not seen to act, from one that was done" do
    probe_action { head :ok }
    probe && edit(volunteer, hours: -1)

    expect(history["calls"].map { |one| one.values_at("outcome", "records") }).to eq([["validation_failed", []], ["unconfirmed", []]])
  end

  it "filters by resource, record, time and plan, and pages" do
    limits.work_seconds = nil
    old = edit(outsider, hours: 1)["call"]
    travel 2.days
    warned = call("volunteer_create_warning", id: volunteer.id, reason: "Late")["call"]
    toggled = call("team_toggle_recruiting", id: "kitchen")["call"]
    plan = apply_plan(plan_changes("volunteer_flag", ids: Array.new(26) { create_volunteer.id }))["plan"]
    found = ->(**filters) { every_page { |offset| history(offset:, **filters) }.flat_map { |page| page["calls"].pluck("call") } }

    expect([found.call(resource: "volunteer warnings"), found.call(resource: "Volunteer", id: outsider.id),
            found.call(resource: "Team", id: "kitchen"), found.call(resource: "Team", id: kitchen.id)])
      .to eq([[warned], [old], [toggled], [toggled]])
    expect([found.call(plan:).size, found.call(since: Date.yesterday.iso8601).size, found.call(since: "2020-01-01 09:30").size])
      .to eq([26, 28, 29])
    expect([history(since: "last week"), history(id: 1)]).to all(fail_with(:invalid_arguments))
  end

  it "has only this user's calls, at this host, within this token's reach" do
    edit(volunteer, hours: 3)
    seen = [{ token: token_for(admin, scopes: %w[read]) }, { as: coordinator }, { token: token_for(admin, resources: %w[Team]) }]

    expect(seen.map { |caller| history(**caller)["calls"].size }).to eq([1, 0, 0])
    expect(history(as: departed)).to fail_with(:not_authorized)
    host! "south.example.com"
    expect(history).to eq("calls" => [])
  end

  it "has only the records and attributes that the caller may read now" do
    [volunteer, outsider].each { |one| edit(one, hours: 3) }
    edit(create_event(capacity: 1), capacity: 2, approved: true, title: "Fair")
    kitchen.update!(coordinator: admin)
    admin.coordinator!
    on_events { show { attributes_table_for(resource) { row :title } } }

    expect(history["calls"].map { |one| one["records"].pluck("changes") })
      .to eq([[{ "title" => ["Open day", "Fair"], "capacity" => [1, 2] }], [], [{ "hours" => [0, 3] }]])
  end

  it "does not say whether a call reached a record that the caller cannot read" do
    other = outsider
    probe_action { Volunteer.find(other.id).update!(hours: 1) && head(:ok) }
    [coordinator, admin].each { |as| probe(as:) && other.reload.update!(hours: 0) }
    event = create_event
    edit(event, capacity: 3) && destroy("Event", id: event.id)

    expect([coordinator, admin].map { |as| history(as:, resource: "Volunteer", id: other.id)["calls"].size }).to eq([0, 1])
    expect(history(resource: "Event", id: event.id)["calls"].pluck("tool")).to eq(%w[destroy update])
  end

  it "has no change that the app's around_call took back" do
    configure(around_call: ->(*, &work) { ApplicationRecord.transaction { work.call && raise(ActiveRecord::Rollback) } })
    result = edit(volunteer, hours: 3)
    configure(around_call: nil)

    expect([result, volunteer.reload.hours, latest_records]).to match([include("code"), 0, []])
    expect(plan_undo(result)).to fail_with(:not_available)
  end

  it "drops a value that a reader has come to mask" do
    edit(volunteer, email: "new@example.com")
    expect(latest_records.sole["changes"]).to include("email")

    Volunteer.define_method(:email) { "***" }
    undo << -> { Volunteer.remove_method(:email) }
    expect(latest_records.sole["changes"]).to eq({})
  end

  it "keeps no secret and nothing unreadable, and the rest only encrypted" do
    on_volunteers { form { |f| f.input :name } }
    probe_action { resource.update!(passport_number: "P-4411", portal_token_issued_at: Time.utc(2031), name: "Zelda") && head(:ok) }
    result = probe

    expect(result.dig("effects", "records", 0, "changes")).to eq("name" => ["Volunteer 1", "Zelda"])
    expect([stored_text, calls.sole.history.to_json]).to match([exclude("Zelda", "Volunteer 1"), exclude("P-4411", "2031")])
  end

  it "forgets the values after history_days, and prune clears them" do
    result = apply_plan(plan_update("Volunteer", { hours: 3 }, ids: [volunteer.id]))
    plan_update("Volunteer", { hours: 4 }, ids: [volunteer.id])
    travel 29.days
    rake(:prune)
    expect([latest_records.sole["changes"], plans.ids]).to eq([{ "hours" => [0, 3] }, [result["plan"]]])

    travel 2.days
    expect([latest_records.sole, plan_undo(result)]).to match([include("changes" => {}), fail_with(:not_available, /30 days/)])
    rake(:prune)
    expect(sql("SELECT history FROM mcp_calls") + sql("SELECT details FROM mcp_plan_items")).to eq([[nil], [nil]])
    rake(:prune, OLDER_THAN: "7")
    expect([plans.count, internal(:PlanItem).count]).to eq([0, 0])
  end
end
