# frozen_string_literal: true

RSpec.describe "A read's arguments" do
  describe "q" do
    before do
      create_donation(donor: "100% Juice", amount: "9.99", status: :paid, due_on: "2030-01-01", received_at: "2030-03-01 23:30")
      create_donation(donor: "a_b", amount: 10, status: :refunded, team: kitchen, received_at: "2030-03-02 00:00")
      create_donation(donor: "axb\\", amount: 1000, details: { gift: true })
    end

    {
      { donor_cont: "%" } => ["100% Juice"], { donor_cont: "a_b" } => %w[a_b], { donor_end: "\\" } => ["axb\\"],
      { donor_not_cont: "B" } => ["100% Juice"], { donor_start_any: %w[1 ax] } => ["100% Juice", "axb\\"],
      { donor_eq: "x' OR '1'='1" } => [], { "Donor Eq" => " a_b " } => %w[a_b],
      { amount_gt: 9.99 } => ["a_b", "axb\\"], { amount_lteq: "9.994" } => ["100% Juice"],
      { amount_gteq: "10", amount_lt: 11 } => %w[a_b], { team_id_lt: 10**30 } => %w[a_b],
      { status_eq: "Paid" } => ["100% Juice"], { status_in: "paid, refunded" } => ["100% Juice", "a_b"],
      { status_not_in: %w[paid refunded] } => ["axb\\"], { due_on_eq: "2030-01-01" } => ["100% Juice"],
      { received_at_lteq: "2030-03-01" } => ["100% Juice"], { received_at_eq: "2030-03-02" } => %w[a_b],
      { received_at_gt: "2030-03-02T00:45+01:00" } => %w[a_b], { due_on_or_team_id_not_null: true } => ["100% Juice", "a_b"],
      { details_null: false } => ["axb\\"], { team_name_eq: "Kitchen" } => %w[a_b], { team_id_null: "false" } => %w[a_b]
    }.each do |q, donors|
      it("finds #{q.to_json}") { expect(queried("Donation", :donor, q:)).to match_array(donors) }
    end

    {
      { doner_cont: "a" } => /Did you mean "donor_cont"/, { donor: "a" } => /must end in a predicate/,
      { donor_or_nope_eq: "a" } => /not a filter/, { donor_cont: "" } => /_null or _blank/,
      { donor_eq: nil } => /_null or _blank/, { status_in: [] } => /_null or _blank/, { donor_cont: "a\0" } => /NUL/,
      { amount_gt: "abc" } => /must be a number/, { team_id_eq: "1.5" } => /whole number/,
      { received_at_gt: "last week" } => /YYYY-MM-DD/, { due_on_eq: "2030-02-30" } => /real date/,
      { status_eq: "payed" } => /Did you mean "paid"/, { status_eq: 1 } => /not one of its values/,
      { amount_cont: "1" } => /does not suit/, { details_eq: "x" } => /does not suit/,
      { s: "amount desc" } => /q is flat/, { donor_eq: %w[a b] } => /takes one value/,
      { bank_account_null: true } => /not a filter/, { team_coordinator_email_cont: "a" } => /not a filter/
    }.each do |q, message|
      it "refuses #{q.to_json}" do
        expect([query("Donation", q:), aggregate("Donation", q:)]).to all(fail_with(:invalid_arguments, message))
      end
    end

    it "reads a date as the whole day in the app's time zone" do
      on_every_controller(:around) { |&page| Time.use_zone("Tokyo", &page) }

      expect(queried("Donation", :received_at, q: { received_at_eq: "2030-03-02" }))
        .to eq(%w[2030-03-02T09:00:00+09:00 2030-03-02T08:30:00+09:00])
    end

    it "needs no Ransack allowlist" do
      allow(Donation).to receive(:ransackable_attributes).and_raise("no allowlist")

      expect(queried("Donation", :donor, q: { amount_eq: 10 })).to eq(%w[a_b])
    end
  end

  describe "a declared filter" do
    let!(:story) { create_post(body: "Soup recipe", editor_note: "Check facts") }

    before { create_post }

    it "works on an attribute that the index does not give" do
      expect(queried("Post", q: { body_cont: "Soup" }, as: viewer)).to eq([story.id])
      expect(aggregate("Post", group_by: %w[body], as: viewer)).to fail_with(:invalid_arguments)
    end

    it "works only for a user who is shown it" do
      expect(queried("Post", q: { editor_note_cont: "facts" })).to eq([story.id])
      expect(query("Post", q: { editor_note_cont: "facts" }, as: viewer)).to fail_with(:invalid_arguments)
    end

    it "may be a ransacker or a scope" do
      stub_const("Story", Class.new(ApplicationRecord) do
        self.table_name = "posts"
        ransacker(:length, type: :integer) { Arel.sql("LENGTH(body)") }
        ransacker(:shouted) { Arel.sql("UPPER(body)") }
        scope :about, ->(word) { where(body: "#{word} recipe") }
        def self.ransackable_attributes(*) = %w[length shouted]
        def self.ransackable_scopes(*) = %i[about]
      end)
      register_on(Story) { %i[length shouted about].each { |name| filter name, as: :string } }

      [{ length_gt: 5 }, { about: "Soup" }, { shouted_cont: "SOUP" }].each { |q| expect(queried("Story", q:)).to eq([story.id]) }
      expect(query("Story", q: { length_gt: "long" })).to fail_with(:invalid_arguments)
      expect(query("Story", q: { shouted_cont: "S_UP" })).to include("total" => 0).or fail_with(:invalid_arguments, /wildcard/)
      expect(describe_resource("Story")["filters"]).to include({ "name" => "length", "type" => "integer" })
    end

    it "cannot be on a secret" do
      on_volunteers { filter :passport_number }

      expect(query("Volunteer", q: { passport_number_start: "P" })).to fail_with(:invalid_arguments)
      expect(describe_resource("Volunteer").to_json).not_to include("passport")
    end
  end

  {
    { scope: "pendng" } => /Did you mean "pending"/, { order: "nmae_asc" } => /Did you mean "name"/,
    { order: "name; DROP TABLE volunteers" } => /not an attribute/, { fields: %w[huors] } => /Did you mean "hours"/,
    { include: %w[warning] } => /Did you mean "warnings"/, { limit: -1 } => /limit/, { offset: -1 } => /offset/,
    { limit: 2.5 } => /limit/, { parent_id: 1 } => /has no parent/, { page: 2 } => /page is not an argument/
  }.each do |arguments, message|
    it("refuses #{arguments.to_json}") { expect(query("Volunteer", **arguments)).to fail_with(:invalid_arguments, message) }
  end

  {
    { metrics: %w[total:hours] } => /not a metric/, { metrics: %w[sum:name] } => /not a number/,
    { metrics: %w[sum] } => /needs an attribute/, { group_by: %w[name:month] } => /has no periods/,
    { group_by: %w[created_at:decade] } => /day, week, month, year/, { group_by: %w[staus] } => /Did you mean "status"/
  }.each do |arguments, message|
    it("refuses #{arguments.to_json}") { expect(aggregate("Volunteer", **arguments)).to fail_with(:invalid_arguments, message) }
  end

  it "reports every problem at once" do
    expect(query("Volunteer", scope: "x", order: "y", q: { z_eq: 1, hours_eq: "a" })["details"].size).to eq(4)
  end

  it "takes them as models send them" do
    3.times { |number| create_post(title: "Post #{number}") }
    clean = query("Post", limit: 2, q: { title_cont: "Post" }, order: "title_desc", fields: %w[title published])

    ["Posts", "post", " POST "].each do |name|
      expect(query(name, limit: "2", q: '{"title_cont": "Post"}', order: "Title DESC", fields: "title, Published", scope: ""))
        .to eq(clean)
    end
    expect(clean["records"].pluck("title")).to eq(["Post 2", "Post 1"])
  end

  it "finds a resource by its label, and suggests only those that the user may read" do
    expect(query("Warnings")).to include("resource" => "VolunteerWarning")
    expect(query("Donatoin")).to fail_with(:not_found, /Did you mean "Donation"/)
    expect(query("Donatoin", as: viewer)).to fail_with(:not_found, /\AThere is no resource "Donatoin". list_resources/)
  end

  it "gives 25 rows, and 100 at most" do
    insert_volunteers(101) { {} }

    expect([nil, 500, 0].map { |limit| query("Volunteer", limit:).values_at("count", "total", "next_offset") })
      .to eq([[25, 101, 25], [100, 101, 100], [0, 101, nil]])
    expect(query("Volunteer", offset: 100)).to include("count" => 1, "total" => 101).and exclude("next_offset")
    expect(query("Volunteer", offset: 500)).to include("count" => 0, "total" => 101)
  end

  it "refuses each of Ransack's structural keys" do
    results = { g: [{ name_eq: "a" }], c: [{ a: %w[name], p: "eq", v: %w[a] }], m: "or" }.map { |q| query("Volunteer", q: [q].to_h) }
    expect(results).to match(%w[g c m].map { |key| be_refused_for(/\Aq\.#{key} /) })
  end

  it "sorts and groups without a Ransack allowlist" do
    %w[B A].each { |donor| create_donation(donor:) }
    allow(Donation).to receive(:ransackable_attributes).and_raise("no allowlist")

    expect([queried("Donation", :donor, order: "donor_asc"), aggregate("Donation", group_by: %w[donor])["groups"].pluck("donor")])
      .to all(eq(%w[A B]))
  end

  it "finds a resource in snake case, but not by a label that two share" do
    expect(query("volunteer_warnings")).to include("resource" => "VolunteerWarning")

    register_on(Skill) { menu label: "Warnings" }
    expect(query("Warnings")).to fail_with(:invalid_arguments, /could mean Skill or VolunteerWarning/)
  end

  it "takes parent_id in aggregate and describe_resource too" do
    [kitchen, kitchen, front_desk].each { |team| create_shift(team:) }

    expect(aggregate("Shift", parent_id: kitchen.id)["groups"]).to eq([{ "count" => 2 }])
    expect(describe_resource("Shift", parent_id: kitchen.id)).to include("parent" => "Team")
  end
end
