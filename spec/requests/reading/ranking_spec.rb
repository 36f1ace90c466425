# frozen_string_literal: true

RSpec.describe "A ranked or joined aggregate" do
  include_context "with a kennel"

  before do
    on_owners { mcp hide: %i[pin_code] }
    register_on(Pet) { filter :id }
  end

  def groups(**arguments) = aggregate("Pet", **arguments).then { |result| result.fetch("groups") { raise result.to_s } }.map(&:values)

  it "orders by a metric or a group, and stops at limit" do
    expect(groups(group_by: %w[state], order: "count_asc")).to eq([["lost", 1], ["homed", 2]])
    expect(groups(group_by: %w[born_on:year], order: "born_on:year_desc", limit: 1)).to eq([["2022-01-01", 1]])
    ranked = aggregate("Pet", group_by: %w[name], order: "sum:pay_desc", limit: 2)
    expect([ranked["groups"].map(&:values), ranked["next_offset"]]).to eq([[["Rex", 1, 150_000], ["Tom", 1, 900]], 2])
  end

  it "refuses an order that is neither" do
    expect(aggregate("Pet", group_by: %w[state], order: "name_desc")).to fail_with(:invalid_arguments, /group or a metric.*state, count/)
  end

  it "groups through a belongs_to, by what the other resource lets be read" do
    Pet.create!(name: "Stray")

    expect(groups(group_by: %w[owner.tier state], metrics: %w[sum:pay], order: "sum:pay_desc"))
      .to eq([["plain", "homed", 150_000], ["gold", "lost", 900], ["gold", "homed", 100], [nil, nil, 0]])
    expect(groups(group_by: %w[owner.created_at:year])).to eq([[Date.current.beginning_of_year.iso8601, 3], [nil, 1]])
    expect(aggregate("Pet", group_by: %w[owner.pin_code])).to fail_with(:invalid_arguments)
    expect(aggregate("Pet", group_by: %w[owner.tier], token: token_for(admin, resources: %w[Pet]))).to fail_with(:invalid_arguments)
  end

  it "tells nothing of a record that this user may not read" do
    on_owners { controller { define_method(:scoped_collection) { Owner.where(region: "north") } } }

    expect(groups(group_by: %w[owner.tier])).to eq([["gold", 2], [nil, 1]])
    expect(groups(group_by: %w[owner_id])).to eq([[ada.id, 2, "Ada"], [bob.id, 1, nil]])
  end

  it "gives no name that the other resource's pages do not show" do
    on_owners { actions(:index) && index(download_links: false) { column :tier } }
    expect(groups(group_by: %w[owner_id])).to eq([[ada.id, 2, nil], [bob.id, 1, nil]])
  end

  describe "as a table" do
    it "has columns and rows in the place of groups or records" do
      expect(aggregate("Pet", group_by: %w[state], format: "Table"))
        .to eq("resource" => "Pet", "scope" => nil, "columns" => %w[state count], "rows" => [["homed", 2], ["lost", 1]])
      expect(query("Pet", fields: %w[name], q: { name_eq: "None" }, format: "table")).to include("columns" => %w[id name], "rows" => [])
    end

    it "has a column for each label under display" do
      create_post(body: "Soup")

      expect(query("Post", fields: %w[title display], format: "table"))
        .to include("columns" => %w[id title display.Body], "rows" => [[Post.last.id, "News", "Soup"]], "count" => 1)
    end

    it "holds the same values for 25 of the demo's volunteers, in under 60% of the bytes" do
      Rails.application.load_seed
      table, records = %w[table records].map { |format| query("Volunteer", format:, as: AdminUser.find_by!(role: "admin")) }

      expect(table["rows"]).to eq(records["records"].map { |record| record.except("display").values + record["display"].values })
      expect(table.to_json.bytesize).to be < records.to_json.bytesize * 0.6
    end

    it "stays within the size limit, and pages on" do
      insert_volunteers(60) { {} }
      limits.result_bytes = 3000
      pages = every_page do |offset|
        query("Volunteer", format: "table", offset:).tap do |page|
          expect(page.to_json.bytesize).to be <= 3000
        end
      end

      expect(pages.flat_map { |page| page["rows"].map(&:first) }).to match_array(Volunteer.ids)
    end
  end
end
