# frozen_string_literal: true

RSpec.describe "plan_undo" do
  def rows = database.transform_values { |table| table.map { |row| row.except("updated_at") } }

  it "writes each field's earlier value through the form, and leaves what others did to other fields" do
    result = edit(volunteer, hours: 3, team_id: front_desk.id)
    volunteer.update!(name: "Theirs")
    plan = plan_undo(result)

    expect(plan).to include("status" => "ready", "not_undone" => [])
    expect(plan["items"].sole["changes"]).to eq("hours" => [3, 0], "team_id" => [front_desk.id, kitchen.id])
    expect([apply_plan(plan), volunteer.reload]).to match([have_applied(1), have_attributes(hours: 0, team: kitchen, name: "Theirs")])
    expect([take_back(plan), volunteer.reload.hours]).to match([have_applied(1), 3])
  end

  it "puts back every kind of field, lists and children" do
    skills = %w[Driving Cooking].map { |name| Skill.create!(name:) }
    event = create_event(skills: skills.first(1), fee: "2.50", starts_at: Time.utc(2030, 1, 2, 3, 4), summary: "One\nTwo",
                         activities: [Activity.new(title: "Talk", position: 1)], venue: Venue.new(name: "Hall"))
    before = rows.except("events_skills", "action_text_rich_texts")
    result = edit(event, fee: nil, capacity: 7, indoors: true, starts_at: "2031-05-06T07:08", closes_on: "2031-01-01", summary: "Three",
                         skill_ids: { add: [skills.last.id] }, venue_attributes: { postcode: "LS1" },
                         activities_attributes: [{ id: event.activities.first.id, minutes: 5 }, { title: "Walk" }])

    expect(take_back(result)).to have_applied(1)
    expect([rows.slice(*before.keys), event.reload.skills]).to eq([before, skills.first(1)])
  end

  it "is a conflict where one of those fields has changed since, whether before or after it is planned" do
    results = [volunteer, outsider].map { |one| edit(one, hours: 3) }
    late = plan_undo(results.last)
    Volunteer.update_all(hours: 4)

    expect([plan_undo(results.first), apply_plan(late)]).to all(have_problems([:conflict, /hours/]))
    expect(Volunteer.pluck(:hours)).to eq([4, 4])
  end

  it "destroys what was created, unless it or its dependents have changed" do
    attributes = { title: "Fair", team_id: kitchen.id, venue_attributes: { name: "Hall" } }
    made = Array.new(4) { create("Event", attributes:) }
    _, edited, added_to, child_edited = Event.order(:id).to_a
    edited.update!(capacity: 1) && added_to.activities.create!(title: "Talk") && child_edited.venue.update!(name: "Barn")

    expect(made.drop(1).map { |result| plan_undo(result) }).to all(have_problems([:conflict]))
    expect([take_back(made.first), Event.count]).to match([have_applied(1), 3])
    expect(plan_undo(create("Volunteer", attributes: { name: "Ada", email: "a@example.com", team_id: kitchen.id })))
      .to fail_with(:not_available, /may not delete them: Volunteer/)
  end

  it "reverses an action only by the tool that it names, and once" do
    flagged = call("volunteer_flag", id: volunteer.id)
    expect([take_back(flagged), volunteer.reload.flagged, calls.last.tool]).to match([have_applied(1), false, "volunteer_unflag"])

    volunteer.update!(flagged: true)
    expect(plan_undo(flagged)).to have_problems([:conflict, /undone already/])
    expect(plan_undo(call("volunteer_create_warning", id: volunteer.id, reason: "x"))).to fail_with(:not_available, /declare no undo/)
    expect(plan_undo(call("volunteer_flag", id: volunteer.id))).to fail_with(:not_available)
  end

  it "reverses an action once, however many undos of it were planned" do
    probe_action(undo: "volunteer_refund") { Skill.create!(name: "Charge") && head(:ok) }
    on_volunteers { member_action(:refund, method: :post, mcp: { description: "x" }) { Skill.create!(name: "Refund") && head(:ok) } }
    result = probe
    first, second = Array.new(2) { plan_undo(result) }

    expect([apply_plan(first), apply_plan(second)]).to match([have_applied(1), have_problems([:conflict, /undone already/])])
    expect(Skill.pluck(:name)).to match_array(%w[Charge Refund])
  end

  it "does not name the hidden column that keeps an action from being reversed" do
    probe_action(undo: "volunteer_unflag") { resource.update!(flagged: true, passport_number: "A") && head(:ok) }
    result = probe
    volunteer.update!(passport_number: "B")

    expect(plan_undo(result)).to have_problems([:conflict, /\AThe record changed/])
  end

  it "does not destroy a record that has more dependents than it can compare" do
    on_events { after_create { |event| Activity.insert_all!(Array.new(1001) { { event_id: event.id, title: "Talk" } }) } }
    result = create("Event", attributes: { title: "Fair", team_id: kitchen.id })
    Activity.order(:id).last.update!(title: "Theirs")

    expect(plan_undo(result)).to fail_with(:not_available, /New records stay/)
  end

  it "reverses a batch for the records that it changed" do
    on_volunteers do
      batch_action(:mark, mcp: { description: "x", undo: "volunteer_unflag" }) do |ids|
        Volunteer.where(id: ids).update_all(flagged: true) && head(:ok)
      end
    end
    outsider.update!(flagged: true)

    expect(take_back(call("volunteer_mark", ids: [volunteer.id, outsider.id]))).to have_applied(1)
    expect([volunteer, outsider].map { |one| one.reload.flagged }).to eq([false, true])
  end

  it "says in words all that stays" do
    event = create_event(activities: [Activity.new(title: "Talk")], door_secret: "old-secret")
    on_events do
      before_update { |record| (record.capacity = 99) && Skill.create!(name: "x") }
      before_update { VolunteerMailer.notice(Volunteer.first, "x").deliver_now }
    end
    volunteer
    result = edit(event, title: "Fair", door_secret: "new-secret", announce: true, poster: file("x"),
                         activities_attributes: [{ id: event.activities.first.id, _destroy: true }])
    plan = plan_undo(result)

    expect(plan["not_undone"]).to include(/1 deleted record/, /1 email/, /AnnounceEventJob/, /secret.*door_secret.*poster/,
                                          /callbacks changed.*capacity/, /Other rows/)
    expect([apply_plan(plan), event.reload]).to match([have_applied(1), have_attributes(title: "Open day", door_secret: "new-secret")])
    expect(plan_undo(destroy("Event", id: event.id))).to fail_with(:not_available, /deleted/)
  end

  it "does not write a mask in the place of a value" do
    on_volunteers { form { |f| f.input :email, input_html: { value: "#{f.object.email.first(3)}***" } } }
    result = edit(volunteer, email: "new@example.com")

    expect(plan_undo(result)).to have_problems([:not_available, /cannot give email/])
  end

  it "does not write a mask into a field that was cleared" do
    on_volunteers do
      permit_params :status_reason
      form { |f| f.input :status_reason, input_html: { value: f.object.status_reason&.sub(/.{3}/, "***") } }
    end
    volunteer.update!(status_reason: "Hospital")

    expect(plan_undo(edit(volunteer, status_reason: nil))).to have_problems([:not_available, /cannot give status_reason/])
  end

  context "with children whose inputs do not draw what is stored" do
    with_tables do
      create_table(:wallets) { |t| t.string :name }
      create_table(:cards) { |t| t.references(:wallet) && t.string(:label, :number, :colour, :password) }
    end

    before do
      model("Card")
      model("Wallet") { has_many(:cards) && accepts_nested_attributes_for(:cards) }
      register_on(Wallet) do
        permit_params cards_attributes: %i[id label number colour password]
        form do |f|
          f.has_many :cards do |card|
            card.input :label
            card.input :number, input_html: { value: card.object.number&.sub(/.{4}/, "****") }
            card.input :colour, input_html: { value: card.object.colour || "grey" }
            card.input :password
          end
        end
      end
    end

    it "writes no mask or default, and names what it leaves" do
      card = Wallet.create!.cards.create!(label: "Old", number: "41114242", password: "old-one")
      given = { id: card.id, label: "New", number: "55556666", colour: "red", password: "new-one" }
      plan = plan_undo(edit(Wallet.sole, cards_attributes: [given]))

      expect([apply_plan(plan), card.reload]).to match([have_applied(1), have_attributes(label: "Old", number: "55556666", colour: nil)])
      expect(plan["not_undone"]).to match([/cards_attributes.number and cards_attributes.password/])
    end
  end

  it "takes only what this caller's history shows, through this caller's gates" do
    result = edit(outsider, hours: 3)
    expect([plan_undo(result, token: token_for(coordinator)), plan_undo(result, token: token_for(admin, resources: %w[Event])),
            plan_undo({ "call" => 0 }), plan_undo({ "plan" => 0 })]).to all(fail_with(:not_found))
    expect(call("plan_undo")).to fail_with(:invalid_arguments, /one of/)

    admin.coordinator!
    expect(plan_undo(result)).to fail_with(:not_available, /no longer be read/)
    admin.viewer!
    expect(plan_undo(result)).to have_problems([:not_authorized])
    host! "south.example.com"
    expect([plan_undo(result), outsider.reload.hours]).to match([fail_with(:not_found), 3])
  end

  it "waits for a plan to end" do
    plan = plan_update("Volunteer", { hours: 3 }, ids: [volunteer.id, outsider.id])
    expect(plan_undo(plan)).to fail_with(:not_available)

    limits.work_seconds = 0.0001
    expect(plan_undo(apply_plan(plan))).to fail_with(:conflict, /not finished/)
  end

  describe "after random plans and other people's edits" do
    let(:values) do
      { "hours" => [0, 1, 2], "name" => ["Ada", "ada ", "B\"e"], "status" => %w[active pending], "team_id" => [kitchen.id, front_desk.id] }
    end

    def random_edit(random, most) = values.to_a.sample(random.rand(1..most), random:).to_h.transform_values { |all| all.sample(random:) }

    def states = Volunteer.order(:id).to_h { |one| [one.id, one.attributes.slice(*values.keys)] }

    4.times do |seed|
      it "restores exactly the items that nobody else has touched (seed #{seed})" do
        random = Random.new(seed)
        crew = Array.new(10) { create_volunteer(**random_edit(random, 4)) }
        before = states
        items = crew.sample(8, random:).map { |one| { id: one.id, attributes: random_edit(random, 3) } }
        plan = apply_plan(plan_changes("update", arguments: { resource: "Volunteer" }, rows: items))
        after = states
        crew.sample(3, random:).each { |one| one.reload.update!(random_edit(random, 2)) }
        touched = states.select { |id, now| now.any? { |name, value| ![before[id][name], value].include?(after[id][name]) } }.keys
        reverse = plan_undo(plan)
        crew.sample(3, random:).each { |one| one.reload.update!(random_edit(random, 2)) }
        expected = states.to_h do |id, now|
          written = now.keys.reject { |name| before[id][name] == after[id][name] }
          untouched = now.slice(*written) == after[id].slice(*written) && touched.exclude?(id)
          [id, untouched ? now.merge(before[id].slice(*written)) : now]
        end

        expect([apply_plan(reverse, skip_problems: true)["status"], states]).to eq(["done", expected])
      end
    end
  end
end
