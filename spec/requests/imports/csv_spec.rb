# frozen_string_literal: true

RSpec.describe "Importing text" do
  before { [kitchen, front_desk] }

  let(:crew) { "name,email,team,hours\nAda,ada@example.com,Kitchen,1200\n007,bond@example.com,front desk,\n" }
  let(:stored) { [["Ada", kitchen.id, 1200], ["007", front_desk.id, 0]] }

  def volunteers = Volunteer.order(:id).pluck(:name, :team_id, :hours)

  it "plans a create for each row, and runs none until it is applied" do
    plan = leaving_the_database_as_it_is { import("create", "Volunteer", crew) }

    expect(plan).to include("status" => "ready", "count" => 2, "problems" => [])
    expect([apply_plan(plan), volunteers]).to match([have_applied(2), stored])
  end

  it "reads the same from a file as a spreadsheet saves it" do
    saved = "\uFEFFCrew of 2030;;;\r\n;;;\r\nNAME;Email;Team;Hours\r\nAda;ada@example.com;Kitchen;1.200,00\r\n\r\n" \
            "007;bond@example.com;#{front_desk.id};\r\n;;;\r\n"
    plan = import("create", "Volunteer", saved.b)
    apply_plan(plan)

    expect([volunteers, plan["file_note"]]).to match([stored, /header is on line 3/])
  end

  it "takes an upload of tab-separated text" do
    upload = call("request_upload", { filename: "crew.tsv" })
    put upload["upload_url"], params: crew.tr(",", "\t"), headers: { "Content-Type" => "text/plain" }
    apply_plan(plan_changes("create", arguments: { resource: "Volunteer" }, file: upload.slice("upload")))

    expect(volunteers).to eq(stored)
  end

  it "reads each type of field, with shared attributes under the rows" do
    skills = %w[Cooking Driving].map { |name| Skill.create!(name:) }
    file = "Title;Kind;Fee;Indoors;Starts at;Closes on;Doors open at;Skills;Team;Venue\n" \
           "Gala;Open day;1 234,50;nein;13/04/2030 7:30 PM;03/04/2030;6:45 pm;driving, Cooking;Front desk;{\"name\": \"Hall\"}\n" \
           "Drill;training;;;;25/04/2030;;;;\n"
    apply_plan(import("create", "Event", file, arguments: { attributes: { team_id: kitchen.id } }))

    gala, drill = Event.order(:id)
    expect(gala).to have_attributes(kind: "open_day", fee: 1234.5, indoors: false, starts_at: Time.zone.local(2030, 4, 13, 19, 30),
                                    closes_on: Date.new(2030, 4, 3), skills: match_array(skills), team: front_desk)
    expect([gala.doors_open_at.strftime("%R"), gala.venue.name, drill.team, drill.indoors]).to eq(["18:45", "Hall", kitchen, true])
  end

  it "gives each problem its line, whether the file, the form or the run has it" do
    file = "title,team,fee,closes_on\n\n\"Two\nlines\",Garden,,\nB,Kitchen,\"1,234\",03/04/2030\n" \
           "#{"C" * 81},Kitchen,1,\nD,Kitchen,2,\nE,Kitchen,3,\n"
    plan = import("create", "Event", file)
    expect(plan).to have_problems_on(3 => /not one of the form's choices/, 5 => %r{"1,234".*ambiguous.*"03/04/2030".*ambiguous},
                                     6 => /too long/)
    expect(apply_plan(plan)).to fail_with(:invalid_arguments)

    on_every_controller { redirect_to "/admin", alert: "Closed" if params.dig(:event, :title) == "E" }
    expect(apply_plan(plan, skip_problems: true)["problems"].pluck("item", "line")).to eq([[1, 3], [2, 5], [3, 6], [5, 8]])
    expect(Event.pluck(:title)).to eq(%w[D])
  end

  it "refuses a column that matches nothing, until columns settles it" do
    file = "Who,email,team,Remarks\nAda,ada@example.com,Kitchen,nice\n"
    expect(import("create", "Volunteer", file)).to fail_with(:invalid_arguments, /"Who" matches no field.*"Remarks" matches no field/)
    expect(import("create", "Volunteer", file, columns: { Who: 1 })).to fail_with(:invalid_arguments, /columns must give/)
    expect(plans).to be_empty

    apply_plan(import("create", "Volunteer", file, columns: { who: "name", Remarks: nil }))
    expect(Volunteer.pluck(:name)).to eq(%w[Ada])
  end

  it "shows each item's line on the plan's page" do
    plan = import("create", "Volunteer", crew.sub("Ada", "\nAda").sub("front desk", "Nowhere"))
    sign_in admin
    get plan["url"]

    expect(response.body.scan(/line \d+ of the file/)).to eq(["line 3 of the file", "line 4 of the file"])
  end

  it "says once that a header is repeated" do
    expect(import("create", "Volunteer", "name,name,name\nA,B,C\n")["details"]).to match([/are both for name/])
  end

  it "refuses what is not UTF-8, and says how to save it" do
    %w[Windows-1252 UTF-16LE].each do |encoding|
      expect(import("create", "Volunteer", crew.sub("Ada", "René").encode(encoding))).to fail_with(:invalid_arguments, /"CSV UTF-8"/)
    end
  end

  it "refuses more rows than a plan holds, and keeps nothing" do
    limits.plan_items = 1
    expect([import("create", "Volunteer", crew), plans]).to match([fail_with(:too_large, /1 items at most/), be_empty])
    limits.plan_items = 2
    expect(import("create", "Volunteer", crew)).to include("count" => 2)
  end

  it "takes a file only alone, for create or update, and from a user who may use that tool" do
    expect(import("destroy", "Event", "id\n1\n")).to fail_with(:invalid_arguments, /create or update/)
    expect(import("update", "Volunteer", crew, ids: [1])).to fail_with(:invalid_arguments, /Give one of/)
    expect(plan_update("Volunteer", { hours: 1 }, ids: [1], columns: { a: "b" })).to fail_with(:invalid_arguments, /needs file/)
    expect(import("create", "Event", "title,approved\nA,yes\n", as: coordinator)).to fail_with(:invalid_arguments, /"approved"/)
    expect(import("create", "Event", "title,team\nA,Front desk\n", as: coordinator)).to have_problems_on(2 => /form's choices/)
    expect(import("create", "Event", "title,team,approved\nA,Front desk,yes\n")).to include("problems" => [])
  end

  it "keeps a secret cell out of the reply and the audit trail" do
    plan = import("create", "Event", "title,team,door_secret\nGala,Kitchen,opensesame\n")
    replies = [plan, apply_plan(plan), calls.map(&:attributes)]

    expect([Event.pluck(:door_secret), replies.to_json]).to match([%w[opensesame], exclude("opensesame")])
  end

  it "creates under a parent" do
    register_on(Shift, as: "Slot") do
      belongs_to :team, finder: :find_by_slug!
      permit_params :title, :starts_at
      controller { defaults collection_name: :shifts }
    end
    file = "title,starts_at\nLunch,2030-01-07 12:00\n"
    expect(import("create", "Slot", file)).to fail_with(:invalid_arguments, /parent_id is required/)
    apply_plan(import("create", "Slot", file, arguments: { parent_id: kitchen.id }))
    expect(import("update", "Slot", "id,title\n#{Shift.last.id},Supper\n").then { |plan| apply_plan(plan) }).to have_applied(1)
    expect(kitchen.shifts.pluck(:title)).to eq(%w[Supper])
  end

  describe "with a list too long to draw" do
    before do
      names = Array.new(1100) { |number| "Team #{number}" } + ["Zürich", "TEAM 1"]
      Team.insert_all!(names.each_with_index.map { |name, number| { name:, slug: "team-#{number}" } })
    end

    def import_teams(labels)
      import("create", "Event", "title,Team\n#{labels.map { |label| "A,#{label}\n" }.join}")
    end

    it "finds each label wherever it is, and refuses one that is ambiguous or unknown" do
      plan = import_teams(["team 999", "ZU\u0308RICH", kitchen.id, "Team 1", "Team"])
      expect(plan).to have_problems_on(5 => /"Team 1", which could mean \d+ or \d+/, 6 => /label of none/)

      apply_plan(plan, skip_problems: true)
      expect(Event.order(:id).map { |event| event.team.name }).to eq(["Team 999", "Zürich", "Kitchen"])
    end

    it "looks many labels up in one pass" do
      limits.work_seconds = 0.001
      labels = Array.new(60) { |number| "Team #{number + 1000}" }
      statements = statements_during { expect(import_teams(labels)).to include("count" => 60, "problems" => []) }

      expect(statements.count { |statement| statement[:sql].match?(/FROM .teams/) }).to be < 30
    end
  end
end
