# frozen_string_literal: true

RSpec.describe "plan_changes" do
  let!(:crew) { Array.new(3) { create_volunteer } }
  let(:move) { { team_id: front_desk.id } }

  it "checks each record of a filter, runs none, and then runs each as a call of its own" do
    outsider
    plan = leaving_the_database_as_it_is { plan_update("Volunteer", move, q: { team_id_eq: kitchen.id }) }

    expect(plan).to include("status" => "ready", "count" => 3, "problems" => [], "scope" => "active",
                            "url" => "http://www.example.com/admin/mcp/plan?id=#{plan["plan"]}")
    expect(plan["items"].first).to include("id" => crew[0].id, "label" => crew[0].name,
                                           "changes" => { "team_id" => [kitchen.id, front_desk.id] })
    late = create_volunteer
    expect(apply_plan(plan)).to have_applied(3, failed: 0, skipped: 0)
    expect([kitchen.volunteers.to_a, calls.pluck(:tool, :outcome, :changed_records)]).to eq([[late], [["update", "ok", 1]] * 3])
  end

  it "merges a row over the shared arguments, and keeps null and every digit" do
    event = create_event(capacity: 5, summary: "Old")
    rows = %([{"id": #{event.id}, "attributes": {"capacity": null, "fee": 12.10}}])
    apply_plan(plan_update("Event", { summary: "New", capacity: 9 }, rows:))

    expect(event.reload).to have_attributes(summary: "New", capacity: nil, fee: BigDecimal("12.1"))
  end

  it "plans creates, destroys, comments and member actions" do
    rows = %w[Ada Bea].map { |name| { attributes: { name:, email: "#{name}@example.com" } } }
    created = apply_plan(plan_changes("create", arguments: { resource: "volunteers", attributes: move }, rows:))
    apply_plan(plan_changes("destroy", arguments: { resource: "Event" }, ids: [create_event.id]))
    apply_plan(plan_changes("add_comment", arguments: { resource: "Volunteer", body: "Hello" }, scope: "all"))
    apply_plan(plan_changes("Volunteer_Create_Warning", arguments: { reason: "No-show" }, ids: "[#{crew[0].id}, #{crew[0].id}]"))

    expect(created["items"].map { |item| item.values_at("id", "label") }).to eq(front_desk.volunteers.order(:id).pluck(:id, :name))
    expect([Event.count, ActiveAdmin::Comment.count, VolunteerWarning.pluck(:reason)]).to eq([0, 5, %w[No-show]])
  end

  it "finds what each gate, the form and the model's validations have against an item" do
    rows = [{ id: 0 }, { attributes: { hours: -1 } }, { attributes: { mood: "x" } }, { attributes: { team_id: 0 } }, { colour: 1 }, {}]
    plan = plan_update("Volunteer", { name: "New" }, rows: rows.map { |row| { id: crew[0].id, **row } })

    expect(plan).to have_problems([:not_found], [:validation_failed, /Hours must be greater/], [:invalid_arguments, /mood/],
                                  [:invalid_arguments, /team_id/], [:invalid_arguments, /colour/])
    expect(plan["problems"].map { |one| one.values_at("item", "id") }).to start_with([1, 0], [2, crew[0].id])
    crew[1].suspended!
    expect(plan_changes("volunteer_create_warning", arguments: { reason: "x" }, ids: crew.map(&:id)))
      .to have_problems([:not_permitted, /Only active/])
  end

  it "leaves to the run what the controller may cure, and assigns no list" do
    event = create_event
    skill = Skill.create!(name: "Driving")
    on_volunteers { before_create { |record| record.email = "#{record.name}@example.com" } }
    statements = statements_during { expect(plan_update("Event", { skill_ids: [skill.id] }, ids: [event.id])).to have_problems }
    plan = plan_changes("create", arguments: { resource: "Volunteer", attributes: move }, rows: [{ attributes: { name: "Ada" } }])

    expect(statements.pluck(:sql).grep(/\A(INSERT|UPDATE|DELETE)/).grep_v(/mcp_|admin_users/)).to be_empty
    expect(apply_plan(plan)).to have_applied(1)
  end

  context "with a form that has defaults" do
    before do
      on_events do
        form do |f|
          defaults = { capacity: 40, door_secret: "open-sesame", activities: [Activity.new(title: "Welcome")] }
          f.object.assign_attributes(defaults) if f.object.new_record?
          f.inputs :team, :title, :summary, :capacity, :indoors, :door_secret
          f.input :reference, input_html: { value: "unsent", disabled: true }
          f.input :updated_at, as: :string, input_html: { value: "2001-01-01" }
          f.has_many(:activities) { |activity| activity.input(:title) && activity.input(:minutes, input_html: { value: 15 }) }
        end
      end
    end

    def plan_event(**attributes)
      plan_changes("create", arguments: { resource: "Event" }, rows: [{ attributes: { title: "Fair", team_id: kitchen.id, **attributes } }])
    end

    it "previews those that a create will save, but no secret, and none that is not sent or permitted" do
      plan = plan_event

      expect(plan["items"].sole["changes"].transform_values(&:last))
        .to eq("title" => "Fair", "team_id" => kitchen.id, "indoors" => true, "capacity" => "40",
               "activities_attributes" => [{ "title" => "Welcome", "minutes" => "15" }])
      expect(apply_plan(plan)).to have_applied(1)
      expect(Event.sole).to have_attributes(indoors: true, capacity: 40, activities: [have_attributes(title: "Welcome", minutes: 15)])
    end

    it "previews what is given in their place" do
      plan = plan_event(capacity: 7, indoors: false, activities_attributes: [{ title: "Talk" }])
      changes = plan["items"].sole["changes"].transform_values(&:last)
      apply_plan(plan)

      expect([changes["capacity"].to_i, changes["indoors"]]).to eq([7, false]).and eq(Event.pick(:capacity, :indoors))
      expect(changes["activities_attributes"]).to match_array(Activity.all.map { { "title" => _1.title, "minutes" => _1.minutes.to_s } })
    end

    it "previews none for an update" do
      plan = plan_update("Event", { title: "Fair" }, ids: [create_event(capacity: 40).id])

      expect(plan["items"].sole["changes"].keys).to eq(%w[title])
    end
  end

  it "finds a required field that a new record lacks" do
    expect(plan_changes("create", arguments: { resource: "Volunteer" }, rows: [{ attributes: { name: "Ada", **move } }]))
      .to have_problems([:validation_failed, /Email can't be blank/])
  end

  it "takes a record once, however it is spelled" do
    expect(plan_changes("volunteer_flag", ids: [crew[0].id, "key:#{crew[0].id}", crew[1].id]))
      .to have_problems([:invalid_arguments, /Item 1 is for the same record/])
  end

  it "keeps nothing that the app does on the way" do
    on_volunteers { before_action { Skill.create!(name: "Seen") && PublishRotaJob.perform_later } }

    leaving_the_database_as_it_is { expect(plan_update("Volunteer", { hours: 1 }, scope: "all")).to include("count" => 3) }
    expect(enqueued_jobs).to be_empty
  end

  it "refuses what is no plan, and stores nothing" do
    limits.plan_items = 2
    id = crew[0].id
    { { ids: crew.map(&:id) } => [:too_large, /2 items at most/], { scope: "all" } => [:too_large, /2 items at most/],
      { rows: [{ id: }, 7] } => [:invalid_arguments, /rows\[1\]/], { rows: [{ id:, dry_run: true }] } => [:invalid_arguments, /dry_run/],
      { ids: [id], scope: "all" } => [:invalid_arguments, /one of/], { q: {} } => [:invalid_arguments, /one of/],
      { q: { passport_number_eq: "1" } } => [:invalid_arguments, /passport/] }.each do |items, (code, text)|
      expect(plan_update("Volunteer", { hours: 1 }, **items)).to fail_with(code, text)
    end

    expect([plans.count, plan_update("Volunteer", { hours: 1 }, ids: [id], q: {}, rows: [])]).to match([0, include("count" => 1)])
  end

  it "takes only a tool that this caller could call, one record at a time" do
    ids = [crew[0].id]
    refused = %w[query volunteer_suspend volunteer_warning_history apply_plan].map { |tool| plan_changes(tool, ids:) }
    hidden, missing = %w[donation_refund donation_refunx].map { |tool| plan_changes(tool, ids:, as: coordinator) }

    expect(refused).to all(fail_with(:invalid_arguments, /tool must be/))
    expect([hidden, plan_changes("volunteer_flag", ids:, as: coordinator)]).to match([missing, include("status" => "ready")])
    expect(plan_update("Volunteer", move, ids:, as: viewer)).to fail_with(:not_authorized)
    expect(plan_update("Volunteer", move, ids:, as: departed)).to fail_with(:not_authorized, /does not let/)
    expect(plan_update("Volunteer", move, ids:, token: token_for(admin, resources: %w[Event]))).to fail_with(:not_found)
    expect(plan_update("Volunteer", move, ids:, token: token_for(admin, scopes: %w[read]))).to be_an_unknown_tool
    expect(plan_changes("destroy", arguments: { resource: "Volunteer" }, ids:)).to fail_with(:not_available, /destroy: true/)
  end

  it "holds a record by its key, and a nested one under its own parent" do
    shifts = [create_shift, create_shift(team: front_desk)]
    toggle = plan_changes("team_toggle_recruiting", ids: %w[kitchen])
    kitchen.update_column(:slug, "old")
    front_desk.update_column(:slug, "kitchen")

    expect(apply_plan(toggle)).to have_problems([:conflict])
    expect(apply_plan(plan_changes("shift_cancel", q: { title_eq: "Lunch" }))).to have_applied(2)
    expect([front_desk.reload.recruiting, shifts.map { |shift| shift.reload.cancelled }]).to eq([false, [true, true]])
  end

  it "goes on checking with show_plan, and lists the items a page at a time" do
    insert_volunteers(57) { {} }
    limits.work_seconds = 0.0001
    plan = plan_update("Volunteer", { hours: 1 }, scope: "all")
    expect([plan, show_plan(plan)]).to all(include("status" => "checking", "count" => 60))

    limits.work_seconds = nil
    pages = every_page { |offset| show_plan(plan, offset:) }
    expect([pages.size, pages.flat_map { |page| page["items"].pluck("id") }]).to eq([2, Volunteer.order(:id).ids])
  end

  it "does not give a list's stored items among the new values, once the list cannot be read" do
    old, added = %w[Driving Cooking].map { |name| Skill.create!(name:) }
    plan = plan_update("Event", { skill_ids: { add: [added.id] } }, ids: [create_event(skills: [old]).id])
    expect(plan["items"].sole["changes"]).to eq("skill_ids" => [[old.id], [old.id, added.id]])

    on_events { form { |f| f.input :title } }
    expect(show_plan(plan)["items"].sole["changes"]).to eq("skill_ids" => ["[FILTERED]"] * 2)
  end

  it "takes deeply nested arguments as a problem of their item" do
    deep = "#{"[" * 110}#{"]" * 110}"

    expect(plan_changes("update", arguments: %({"resource": "Volunteer", "attributes": {"name": #{deep}}}), scope: "all"))
      .to include("problem_count" => 3).or fail_with(:invalid_arguments)
  end

  it "shows and stores no secret, and no old value that the user can no longer read" do
    crew[0].update!(passport_number: "OLD-4411")
    plan = plan_update("Volunteer", { passport_number: "NEW-5522", email: "new@example.com" }, ids: [crew[0].id])
    expect(plan["items"].first["changes"]).to eq("email" => [crew[0].email, "new@example.com"], "passport_number" => ["[FILTERED]"] * 2)

    kitchen.update!(coordinator: nil)
    admin.coordinator!
    expect([show_plan(plan), sql("SELECT * FROM mcp_plan_items"), sql("SELECT * FROM mcp_plans")].to_json)
      .to exclude("OLD-4411", "NEW-5522", crew[0].email, crew[0].name)
  end
end
