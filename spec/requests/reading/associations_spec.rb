# frozen_string_literal: true

RSpec.describe "Reading through associations" do
  def warn_about(someone, **attributes) = someone.warnings.create!(reason: "Late", severity: "low", issued_by: admin, **attributes)

  def included(resource, name, **options) = queried(resource, name, include: [name], order: "id_asc", **options)

  it "gives lists, single records, through-associations and the association's own order" do
    first, latest = [2, 1].map { |days| warn_about(volunteer, created_at: days.days.ago) }
    volunteer.skills << Skill.create!(name: "Driving")
    outsider

    expect(included("Volunteer", "warnings").map { |list| list.pluck("id") }).to eq([[first.id, latest.id], []])
    expect(included("Volunteer", "latest_warning")).to match([include("id" => latest.id), nil])
    expect(included("Volunteer", "skills")).to match([[include("name" => "Driving")], []])
    expect(included("Volunteer", "team").pluck("name")).to eq(["Kitchen", "Front desk"])
  end

  it "applies the other resource's attribute rules for this user" do
    volunteer

    expect(included("Team", "volunteers").dig(0, 0)).to include("email").and exclude("status_reason", "portal_token")
    expect(included("Team", "volunteers", as: viewer).dig(0, 0)).to include("name").and exclude("email")
    expect(query("Team", q: { volunteers_email_cont: "@" })).to include("total" => 1)
    expect(query("Team", q: { volunteers_email_cont: "@" }, as: viewer)).to fail_with(:invalid_arguments)
  end

  it "applies the other resource's row rules, to filters too" do
    register_on(VolunteerWarning) { controller { def scoped_collection = super.where.not(severity: "high") } }
    seen = warn_about(volunteer)
    warn_about(volunteer, severity: "high", created_at: 1.day.from_now)

    expect(included("Volunteer", "warnings").first.pluck("id")).to eq([seen.id])
    expect(included("Volunteer", "latest_warning")).to eq([nil])
    expect(%w[low high].map { |severity| query("Volunteer", q: { warnings_severity_eq: severity })["total"] }).to eq([1, 0])
  end

  it "applies the adapter to the other resource" do
    volunteer.update!(mentor: outsider)

    expect(show("Volunteer", id: volunteer.id, include: %w[mentor])["record"]["mentor"]).to include("id" => outsider.id)
    expect(show("Volunteer", id: volunteer.id, include: %w[mentor], as: coordinator)["record"]).to include("mentor" => nil)
  end

  it "applies a nested resource's own callbacks, parent by parent" do
    register_on(Shift) { before_action { head :forbidden if parent.name == "Kitchen" } }
    shifts = [kitchen, front_desk].map { |team| create_shift(team:) }

    expect(included("Team", "shifts").map { |list| list.pluck("id") }).to eq([[], [shifts.last.id]])
  end

  it "finds the records that have none, and counts a match once" do
    2.times { warn_about(volunteer) }
    outsider

    expect(queried("Volunteer", q: { warnings_id_null: true })).to eq([outsider.id])
    expect(aggregate("Volunteer", q: { warnings_reason_eq: "Late" })["groups"]).to eq([{ "count" => 1 }])
  end

  it "does not reach a resource that the adapter or the token keeps from the caller" do
    narrow = token_for(admin, resources: %w[Team])

    [{ include: %w[donations] }, { q: { donations_donor_cont: "a" } }].each do |arguments|
      expect(query("Team", **arguments)).to exclude("code")
      expect([query("Team", **arguments, as: viewer), query("Team", **arguments, token: narrow)]).to all(fail_with(:invalid_arguments))
    end
    expect(describe_resource("Team", as: viewer)["associations"]).to eq(%w[volunteers shifts])
  end

  it "does not reach a model that is not registered" do
    expect(query("Team", include: %w[coordinator])).to fail_with(:invalid_arguments)
  end

  it "refuses a model that is registered twice" do
    register_on(VolunteerWarning, as: "Caution")

    expect(query("Volunteer", include: %w[warnings])).to fail_with(:invalid_arguments, /registered more than once/)
  end

  it "does not tell of a link that no page shows" do
    expect(query("Volunteer", include: %w[mentor])).to fail_with(:invalid_arguments, /do not show which records/)
  end

  it "cuts a long list and says so" do
    insert_volunteers(30) { {} }
    result = query("Team", include: %w[volunteers])

    expect(result["records"].first["volunteers"].size).to eq(25)
    expect(result).to include("truncated" => [{ "id" => kitchen.id, "field" => "volunteers" }], "note" => /query the other resource/)
  end

  it "lets a declared filter reach an unregistered model, but no resource outside the token" do
    register_on(Team) { %i[coordinator_email donations_donor].each { |name| filter name, as: :string } }
    create_donation(team: kitchen) && front_desk
    narrow = token_for(admin, resources: %w[Team])

    expect(queried("Team", q: { coordinator_email_eq: coordinator.email }, token: narrow)).to eq([kitchen.id])
    expect(query("Team", q: { donations_donor_eq: "Anonymous" }, token: narrow)).to fail_with(:invalid_arguments)
    expect(queried("Team", q: { donations_donor_eq: "Anonymous" })).to eq([kitchen.id])
  end

  it "does not reach comments but through their record" do
    ActiveAdmin::Comment.create!(resource: outsider, author: admin, namespace: "admin", body: "Reliable")
    results = [query("Comment"), query("ActiveAdmin::Comment"), show("Volunteer", id: outsider.id, as: coordinator)]

    expect(results).to all(include("code").and(exclude("comments")))
    expect(show("Volunteer", id: outsider.id).to_json).to include("Reliable")
  end
end
