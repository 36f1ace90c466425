# frozen_string_literal: true

RSpec.describe "The attributes that a read gives" do
  def readable(resource, **options) = describe_resource(resource, **options).fetch("attributes").pluck("name")

  def curate_skills(index: true, show: true, csv: true, &more)
    register_on(Skill) do
      index { column :id } if index
      show { attributes_table_for(resource) { row :id } } if show
      csv { column :id } if csv
      instance_exec(&more) if more
    end
  end

  describe "on a resource with a stock page" do
    %i[index show].each do |stock|
      it "are all of them, given a stock #{stock}" do
        curate_skills(stock => false)

        expect(readable("Skill")).to eq(%w[id name])
      end
    end

    it "are not all of them, given none" do
      curate_skills

      expect(readable("Skill")).to eq(%w[id])
    end

    it "are not all of them, given only a stock export, until reveal: or a csv block names one" do
      curate_skills(csv: false)
      expect(readable("Skill")).to eq(%w[id])
      register_on(Skill) { mcp reveal: %i[name] }
      expect(readable("Skill")).to eq(%w[id name])
    end

    it "are not the export's for a user who is not offered it" do
      curate_skills(index: false, csv: false) do
        index(download_links: -> { current_admin_user.admin? }) { column :id }
        csv { column :name }
      end
      expect([readable("Skill"), readable("Skill", as: viewer)]).to eq([%w[id name], %w[id]])
    end

    it "are not all of them for a user whom a callback keeps from the export or the show page" do
      curate_skills(csv: false, show: false) do
        before_action { head :forbidden if !current_admin_user.admin? && (request.format.csv? || action_name == "show") }
      end

      expect([readable("Skill"), readable("Skill", as: viewer)]).to eq([%w[id name], %w[id]])
    end

    it "are read without rendering anything, once the pages are known to render" do
      donation = create_donation
      [query("Donation"), show("Donation", id: donation.id)]
      rendered = []
      ActiveSupport::Notifications.subscribed(->(event) { rendered << event }, /render_\w+\.action_view/) do
        expect([query("Donation"), show("Donation", id: donation.id)]).to all(exclude("code"))
      end

      expect(rendered).to be_empty
    end
  end

  describe "on a curated resource" do
    let!(:story) { create_post(body: "A long story about the soup kitchen", editor_note: "Check", private_note: "Sued us") }

    it "are the index's and the export's for query, by role, with the text of block columns" do
      row = { "id" => story.id, "type" => nil, "title" => "News", "published" => false, "display" => { "Body" => "A long story abou..." } }

      expect(query("Post", as: viewer)["records"]).to eq([row])
      expect(query("Post")["records"]).to eq([row.merge("editor_note" => "Check")])
    end

    it "add that record's own rows for show" do
      expect(show("Post", id: story.id)["record"])
        .to include("body" => story.body, "display" => include("Words" => "7")).and exclude("created_at")
      story.update!(published: true)
      expect(show("Post", id: story.id)["record"]).to include("created_at")
    end

    it "cannot be probed or suggested beyond that" do
      %w[private_note privat_note].each do |name|
        results = [query("Post", q: { "#{name}_cont" => "S" }), query("Post", order: "#{name}_asc"), query("Post", fields: [name]),
                   aggregate("Post", group_by: [name]), aggregate("Post", metrics: ["max:#{name}"]),
                   show("Post", id: story.id, fields: [name])]

        expect(results).to all(fail_with(:invalid_arguments))
        expect(results.to_json.gsub(/\b#{name}/, "")).not_to include("private")
      end
    end

    it "leave out what a block or a decorator draws over, and give its text" do
      shift = create_shift(contact_phone: "555 0142", door_note: "Code 8841")
      drawn = { "Summary" => "Lunch at 12:00", "Contact Phone" => "ends in 42", "Door Note" => "Ask a coordinator" }

      expect(show("Shift", id: shift.id, as: viewer)["record"]).to include("display" => drawn).and exclude("contact_phone", "door_note")
      expect(query("Shift", parent_id: kitchen.id, q: { contact_phone_start: "5" })).to fail_with(:invalid_arguments)
    end
  end

  it "leave out what a decorator overrides, even on stock pages" do
    stub_const("SkillDecorator", Class.new(Draper::Decorator) do
      delegate_all
      def name = "#{object.name.first}."
    end)
    register_on(Skill) { decorate_with SkillDecorator }
    skill = Skill.create!(name: "Driving")

    expect([query("Skill")["records"].first, show("Skill", id: skill.id)["record"]])
      .to all(eq("id" => skill.id, "display" => { "Name" => "D." }))
  end

  it "are those of only:, whatever the pages show" do
    appeal = Appeal.create!(title: "Give", body: "Please", private_note: "Sued us", team: kitchen)

    expect(query("Appeal")["records"]).to eq([{ "id" => appeal.id, "title" => "Give", "body" => "Please" }])
    expect(show("Appeal", id: appeal.id, text: true)["text"]).to include("Please").and exclude("Sued").and exclude("Kitchen")
  end

  describe "secrets" do
    let!(:person) { create_volunteer(passport_number: "P1234567", medical_notes: "Takes insulin") }
    let(:values) { ["P1234567", "Takes insulin", person.portal_token] }

    def everything
      [call("list_resources"), describe_resource("Volunteer"), query("Volunteer"), query("Team", include: %w[volunteers]),
       show("Volunteer", id: person.id, text: true)].each { |result| expect(result).to exclude("code") }.to_json
    end

    it "are absent although a page draws them, by name or inside a block" do
      on_volunteers do
        index do
          %i[passport_number medical_notes portal_token portal_token_issued_at].each { |name| column name }
          column("Link") { |one| "/portal/#{one.portal_token}" }
        end
        show { attributes_table_for(resource) { rows(:name, :medical_notes) && row("Papers") { resource.passport_number } } }
      end

      expect(everything).to include("portal_token_issued_at").and exclude("/portal/")
      expect(everything).to exclude(*values, "passport_number", "medical_notes", '"portal_token"')
    end

    it "are absent although only: names them" do
      on_volunteers { mcp only: %i[name team_id portal_token medical_notes], hide: [] }

      expect(everything).to exclude(*values.drop(1))
    end

    it "are readable where reveal: names them" do
      on_volunteers { mcp reveal: %i[medical_notes status_reason] }

      expect(query("Volunteer")["records"].first).to include("medical_notes" => "Takes insulin", "status_reason" => nil)
      expect(query("Volunteer", q: { medical_notes_cont: "insulin" })).to fail_with(:invalid_arguments, /does not suit/)
    end

    it "are filtered from inside a JSON column" do
      donation = create_donation(details: { card: { brand: "Visa", token: "tok_123456" } })
      result = show("Donation", id: donation.id, text: true)

      expect(result["record"]["details"]).to eq("card" => { "brand" => "Visa", "token" => "[FILTERED]" })
      expect(result["text"]).to include("Visa").and exclude("tok_123456")
    end
  end

  it "keep their values exactly" do
    donation = create_donation(donor: "  <b>Zoë</b> & \"co\"\n", amount: "123456.70", status: :paid, due_on: "2030-01-31",
                               details: { "list" => [1, 2.5, nil] }, received_at: Time.utc(2030, 1, 1, 2, 3, 4, 500_000))

    expect(query("Donation")["records"]).to eq(
      [{ "id" => donation.id, "team_id" => nil, "donor" => donation.donor, "status" => "paid", "amount" => "123456.7",
         "details" => donation.details, "due_on" => "2030-01-31", "received_at" => "2030-01-01T02:03:04.500000Z" }]
    )
  end

  it "are described with their types, and with what else can be asked" do
    expect(describe_resource("volunteers", as: viewer)).to include(
      "attributes" => include({ "name" => "status", "type" => "enum", "values" => %w[pending active suspended] }),
      "filters" => include({ "name" => "hours", "type" => "integer" }), "scopes" => %w[active pending suspended all],
      "sortable" => include("name").and(exclude("email")), "associations" => include("team", "warnings"), "parent" => nil,
      "tools" => %w[describe_resource query aggregate export show volunteer_warning_history]
    )
    expect(describe_resource("Shift")).to include("parent" => "Team")
  end

  describe "beside the record" do
    it "are the tools that may run on it" do
      expect(show("Volunteer", id: volunteer.id)["tools"]).to include("volunteer_create_warning", "volunteer_flag")
      volunteer.suspended!
      expect(show("Volunteer", id: volunteer.id)["tools"]).to include("volunteer_flag").and exclude("volunteer_create_warning")
    end

    it "are its comments, for a user who may read them" do
      ActiveAdmin::Comment.create!(resource: volunteer, author: admin, namespace: "admin", body: "Reliable")

      expect(show("Volunteer", id: volunteer.id)["comments"]).to match([include("body" => "Reliable", "author" => admin.email)])
      expect(show("Volunteer", id: volunteer.id, as: viewer)).to exclude("comments")
    end
  end

  it "are listed with each resource's table and description" do
    expect(call("list_resources")["resources"]).to include(
      include("name" => "Volunteer", "table" => "volunteers", "description" => "People who take shifts",
              "attributes" => readable("Volunteer"))
    )
    expect(describe_resource("Volunteer")).to include("description" => "People who take shifts")
  end

  it "are described without the rows that a filter offers" do
    kitchen
    expect(describe_resource("Volunteer").to_json).to include("team_id").and exclude("Kitchen")
  end

  it "are not all of them for a JSON or XML download" do
    curate_skills(index: false, csv: false) { index(download_links: %i[json xml]) { column :id } }
    expect(readable("Skill")).to eq(%w[id])
  end

  it "leave out ActiveAdmin's filter_attributes" do
    allow(ActiveAdmin.application).to receive(:filter_attributes).and_return(%i[donor])
    expect(readable("Donation")).to include("amount").and exclude("donor")
  end

  it "keeps a foreign key outside only: from a declared filter, and from both ends of its association" do
    team = Team.create!(name: "Reds")
    Volunteer.create!(name: "Al", email: "al@example.com", team:)
    reads = lambda do
      [query("Volunteer", q: { team_id_eq: team.id }), query("Volunteer", include: %w[team]), query("Team", include: %w[volunteers])]
    end

    on_volunteers { filter :team }
    on_volunteers { mcp only: %i[name] }
    expect(reads.call).to all(fail_with(:invalid_arguments)).and include(fail_with(:invalid_arguments, /team_id.*only:/))
    on_volunteers { mcp only: %i[team_id] }
    expect(reads.call).to all(include("records" => be_any))
  end

  { "outside only:" => { only: %i[name] }, "that is hidden" => { hide: %i[team_id] } }.each do |closed, declaration|
    it "keeps a foreign key #{closed} from a filter that joins by it" do
      al = Volunteer.create!(name: "Al", email: "al@example.com", team: Team.create!(name: "Reds"))
      reads = -> { [query("Volunteer", scope: "all", q: { team_name_eq: "Reds" }), query("Team", q: { volunteers_id_eq: al.id })] }
      on_volunteers { filter :team_name, as: :string }
      register_on(Team) { filter :volunteers }
      expect(reads.call).to all(include("total" => 1))

      on_volunteers { mcp(**declaration) }
      expect(reads.call).to all(fail_with(:invalid_arguments))
    end
  end

  it "keeps a foreign key outside only: from an association that goes through it" do
    al = Volunteer.create!(name: "Al", email: "al@example.com", team: Team.create!(name: "Reds"))
    al.certifications.create!(skill: Skill.create!(name: "Driving"))
    register_on(Skill) { filter :name }

    register_on(Certification) { filter(:id) && mcp(only: %i[skill_id]) }
    expect(query("Volunteer", include: %w[skills])).to fail_with(:invalid_arguments, /volunteer_id.*only:/)
    register_on(Certification) { mcp only: %i[skill_id volunteer_id] }
    expect(query("Volunteer", scope: "all", include: %w[skills]).to_json).to include("Driving")
  end
end
