# frozen_string_literal: true

RSpec.describe "Everyday reading jobs" do
  it "open record 54" do
    insert_volunteers(60) { |number| { id: number + 1 } }

    expect(show("Volunteer", id: 54)).to include(
      "resource" => "Volunteer", "id" => 54, "url" => "http://www.example.com/admin/volunteers/54",
      "record" => include("name" => sql("SELECT name FROM volunteers WHERE id = 54").dig(0, 0))
    )
  end

  it "find people by part of a name" do
    ["Joanna Reyes", "ANNE Okafor", "Bob Stone"].each { |name| create_volunteer(name:) }

    expect(queried("Volunteer", :name, q: { name_i_cont: "ann" }))
      .to match_array(sql("SELECT name FROM volunteers WHERE lower(name) LIKE '%ann%'").flatten).and have_attributes(size: 2)
  end

  it "list the unpublished tab" do
    5.times { |number| create_post(published: number.even?) }

    expect(query("Post", scope: "unpublished")).to include("scope" => "unpublished", "total" => 2)
    expect(queried("Post", scope: "Unpublished")).to match_array(sql("SELECT id FROM posts WHERE NOT published").flatten)
  end

  it "count some among 600, beyond any page" do
    insert_volunteers(600) { |number| { flagged: (number % 7).zero? } }
    flagged = sql("SELECT COUNT(*) FROM volunteers WHERE flagged").dig(0, 0)

    expect(query("Volunteer", q: { flagged_eq: true })).to include("total" => flagged, "count" => 25)
    expect(aggregate("Volunteer", group_by: %w[flagged])["groups"])
      .to eq([{ "flagged" => false, "count" => 600 - flagged }, { "flagged" => true, "count" => flagged }])
  end

  it "count per month" do
    insert_volunteers(200) { |number| { created_at: Time.utc(2029, 11, 1) + (number * 13.hours) } }
    by_sql = sql("SELECT substr(CAST(created_at AS char(30)), 1, 7), COUNT(*) FROM volunteers GROUP BY 1 ORDER BY 1")

    expect(aggregate("Volunteer", group_by: %w[created_at:month])["groups"])
      .to eq(by_sql.map { |month, count| { "created_at:month" => "#{month}-01", "count" => count } })
  end

  it "total revenue by status" do
    30.times { |number| create_donation(status: number % 3, amount: BigDecimal("0.1") + number) }
    by_sql = sql("SELECT status, SUM(ROUND(amount * 100)) FROM donations GROUP BY 1 ORDER BY 1")

    expect(aggregate("Donation", group_by: %w[status], metrics: %w[sum:amount])["groups"]).to eq(
      by_sql.map { |status, cents| { "status" => Donation.statuses.key(status), "sum:amount" => (cents.to_d / 100).to_s("F") } }
    )
  end

  it "list one parent's children, by its slug or its key" do
    2.times { create_shift }
    create_shift(team: front_desk)
    own = sql("SELECT id FROM shifts WHERE team_id = #{kitchen.id}").flatten

    [kitchen.slug, kitchen.id].each { |parent_id| expect(queried("Shift", parent_id:)).to match_array(own) }
    expect(query("Shift")["total"]).to eq(Shift.count)
    expect(query("Shift", parent_id: "nowhere")).to fail_with(:not_found)
  end

  it "open a record with its associations" do
    [volunteer, volunteer, outsider].each_with_index do |warned, number|
      warned.warnings.create!(reason: "Late #{number}", severity: "low", issued_by: admin)
    end
    record = show("Volunteer", id: volunteer.id, include: %w[team warnings])["record"]

    expect(record["team"]).to include("name" => "Kitchen")
    expect(record["warnings"].pluck("reason"))
      .to eq(sql("SELECT reason FROM volunteer_warnings WHERE volunteer_id = #{volunteer.id} ORDER BY id").flatten)
  end

  it "read a dashboard's figures, as each user sees them" do
    [{}, { team: front_desk }, { status: :pending }].each { |attributes| create_volunteer(**attributes) }

    expect(call("dashboard_page")["text"]).to include("| Active | 2 |", "| Pending | 1 |")
    expect(call("dashboard_page", {}, as: coordinator)["text"]).to include("| Active | 1 |")
  end

  it "walk 5,000 rows, each exactly once, although the order has ties" do
    VolunteerWarning.insert_all!(Array.new(5000) do |number|
      { volunteer_id: volunteer.id, issued_by_id: admin.id, reason: "Late", severity: VolunteerWarning::SEVERITIES[number % 3] }
    end)
    pages = every_page { |offset| query("VolunteerWarning", order: "severity_desc", limit: 100, offset:) }

    expect(pages.flat_map { |page| page["records"].pluck("id") })
      .to eq(sql("SELECT id FROM volunteer_warnings ORDER BY severity DESC, id").flatten)
  end
end
