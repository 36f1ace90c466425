# frozen_string_literal: true

RSpec.describe "Importing changes" do
  let!(:crew) { Array.new(3) { create_volunteer(hours: 8, passport_number: "X1") } }
  let(:ids) { crew.map(&:id) }

  it "finds each record by its id, and takes an empty cell as not given" do
    plan = import("update", "Volunteer", "ID,Hours,Team,name\n#{ids[0]},9,,\n#{ids[1]},,Front desk,\n".tap { front_desk })
    expect(plan["items"].pluck("changes")).to eq([{ "hours" => [8, 9] }, { "team_id" => [kitchen.id, front_desk.id] }])
    expect(plan["file_note"]).to match(/empty cell keeps the record's value, as on line 2/)

    apply_plan(plan)
    expect(Volunteer.order(:id).pluck(:hours, :team_id)).to eq([[9, kitchen.id], [8, front_desk.id], [8, kitchen.id]])
  end

  it "has a problem for a row without a record, or for a record twice" do
    plan = import("update", "Volunteer", "id,hours\n0,1\n,2\n#{ids[0]},3\n#{ids[0]},4\n")

    expect(plan).to have_problems_on(2 => /found/i, 3 => /no record to update/, 5 => /same record/)
    expect(import("update", "Volunteer", "id,hours\n0,1\n")).to have_problems_on(2 => /found/i)
    expect(import("update", "Volunteer", "name\nAda\n")).to fail_with(:invalid_arguments, /needs a column "id"/)
    expect(import("update", "Volunteer", "No.,hours\n#{ids[0]},1\n", columns: { "No." => "id" })).to include("problems" => [])
  end

  it "makes no item of a row that changes nothing, so that it counts toward no limit" do
    limits.unapproved_items = limits.changed_records_per_hour = 1
    expect(import("update", "Volunteer", "id,hours\n#{ids[0]},8\n")).to include("count" => 0, "note" => /nothing to apply/)
    plan = import("update", "Volunteer", "id,hours\n#{ids[0]},8\n#{ids[1]},8.0\n#{ids[2]},9\n")

    expect([plan, apply_plan(plan)]).to match([include("count" => 1, "unchanged" => 2), have_applied(1)])
  end

  it "lets a cell win over a shared attribute, though it is unchanged" do
    apply_plan(import("update", "Volunteer", "id,hours\n#{ids[0]},8\n#{ids[1]},\n", arguments: { attributes: { hours: 1 } }))

    expect(Volunteer.order(:id).pluck(:hours)).to eq([8, 1, 8])
  end

  it "ignores a column that can only be read while it is unchanged, on the index or the record's page" do
    crew[0].update!(status_reason: "Away")
    stamps = queried("Volunteer", :created_at, order: "id_asc")
    file = "id,created_at,flagged,status_reason,hours\n#{ids[0]},#{stamps[0]},FALSE,Away,9\n" \
           "#{ids[1]},2020-01-01,,,9\n#{ids[2]},,TRUE,,9\n"

    expect(import("update", "Volunteer", file)).to have_problems_on(3 => /created_at is not a field/, 4 => /flagged is not permitted/)
  end

  it "answers alike whether or not a cell that cannot be read is the stored value" do
    answers = { portal_token: crew[0].portal_token, passport_number: "X1" }.map do |name, stored|
      [stored, "guess"].map { |value| import("update", "Volunteer", "id,#{name}\n#{ids[0]},#{value}\n").except("plan", "url") }
    end

    expect(answers.map(&:uniq)).to match([[fail_with(:invalid_arguments, /matches no field/)], [include("count" => 1)]])
  end

  it "answers alike for a record out of the user's reach, whatever it holds" do
    own, other = [kitchen, front_desk].map { |team| create_event(team:) }
    answers = [other.title, "guess"].map do |title|
      import("update", "Event", "id,title\n#{other.id},#{title}\n#{own.id},Gala\n", as: coordinator).slice("count", "problems")
    end

    expect(answers.uniq).to match([include("count" => 2).and(have_problems_on(2 => /./))])
  end
end
