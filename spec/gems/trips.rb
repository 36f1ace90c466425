# frozen_string_literal: true

RSpec.shared_context "with trips" do
  with_tables do
    create_table(:countries) { |t| t.string :name }
    create_table(:cities) { |t| t.string(:name) && t.references(:country) }
    create_table(:guides) { |t| t.string(:name) && t.boolean(:secret, default: false, null: false) }
    create_join_table :guides, :trips
    create_table :trips do |t|
      t.string :name, :labels, :color
      t.references :city, :leader
      t.datetime :leaves_at
      t.boolean :booked, default: false, null: false
      t.timestamps
    end
  end

  before do
    model("Country")
    model("City") { belongs_to :country }
    model("Guide")
    model("Trip") do
      belongs_to :city, optional: true
      belongs_to :leader, class_name: "Guide", optional: true
      has_and_belongs_to_many :guides
    end
  end

  let!(:ann) { Guide.create!(name: "Ann") }
  let!(:bob) { Guide.create!(name: "Bob") }
  let!(:cat) { Guide.create!(name: "Cat") }
  let!(:spy) { Guide.create!(name: "Bob the spy", secret: true) }
  let(:peru) { Country.create!(name: "Peru") }
  let!(:lima) { City.create!(name: "Lima", country: peru) }
  let!(:cusco) { City.create!(name: "Cusco", country: peru) }
  let!(:trip) do
    Trip.create!(name: "Andes", labels: "high,cold", color: "#CC0000", city: lima, leader: ann, guides: [ann, bob],
                 leaves_at: Time.utc(2030, 3, 4, 9, 30, 45))
  end

  # Nobody can read a secret guide. The block draws the inputs that follow the name.
  def trip_form(guides: true, &inputs)
    register do
      [Country, City].each { |model| ActiveAdmin.register(model) }
      if guides
        ActiveAdmin.register(Guide) do
          controller { define_method(:scoped_collection) { Guide.where(secret: false) } }
          searchable_select_options scope: -> { Guide.where(secret: false) }, text_attribute: :name
        end
      end
      ActiveAdmin.register(Trip) do
        permit_params :name, :labels, :color, :city_id, :leader_id, :leaves_at, :booked, guide_ids: []
        form { |f| f.inputs { f.input(:name) && inputs.call(f) } }
      end
    end
  end
end

# These need `field`, and a form whose input for it fetches guides.
RSpec.shared_examples "a fetched list of guides" do
  it "finds by label only the guides that this user can read" do
    found = fields("Trip", id: trip.id, field:, search: "bob")

    expect(found).to match(field => include("options" => [{ "value" => bob.id, "label" => "Bob" }]))
  end

  it "takes no guide that this user cannot read, nor one that does not exist" do
    [spy.id, 999_999].each do |id|
      result = leaving_the_database_as_it_is { edit(trip, field => field.end_with?("_ids") ? [ann.id, id] : id) }

      expect(result).to fail_with(:invalid_arguments, /#{field}.*writable/m).and(satisfy { |reply| reply.to_json.exclude?("spy") })
    end
  end

  it "takes any guide under writable:" do
    name = field
    register_on(Trip) { mcp writable: [name.to_sym] }
    value = field.end_with?("_ids") ? [spy.id] : spy.id

    expect(edit(trip, field => value)).to include("updated" => [field])
    expect(trip.reload.public_send(field)).to eq(value)
  end
end

RSpec.shared_examples "a choice of leader" do
  it("offers it") { expect(fields("Trip", id: trip.id)).to match("name" => anything, "leader_id" => include("current" => ann.id)) }

  it("chooses") { expect(expect_parity(trip, { leader_id: cat.id })["changes"]).to include("leader_id" => [ann.id, cat.id]) }

  it("clears") { expect(expect_parity(trip, { leader_id: nil })["changes"]).to include("leader_id" => [ann.id, nil]) }

  it("creates") { expect(expect_parity(Trip, { leader_id: cat.id })).to include("created" => %w[leader_id]) }

  it_behaves_like "an input that is left alone"
end

RSpec.shared_examples "a list of guides" do
  it "offers the real field, with all its ids" do
    expect(fields("Trip", id: trip.id))
      .to match("name" => anything, "guide_ids" => include("multiple" => true, "current" => [ann.id, bob.id]))
  end

  it "replaces, adds to, takes from and empties it" do
    steps = { [bob.id, cat.id] => [bob, cat], { add: [ann.id] } => [ann, bob, cat], { remove: [bob.id] } => [ann, cat], [] => [] }
    steps.each do |guide_ids, all|
      expect(expect_parity(trip, { guide_ids: })).to include("updated" => %w[guide_ids])
      expect(trip.reload.guides).to match_array(all)
    end
  end

  it("creates") { expect(expect_parity(Trip, { guide_ids: [ann.id, cat.id] })).to include("created" => %w[guide_ids]) }

  it_behaves_like "an input that is left alone"
end

RSpec.shared_examples "an input that is left alone" do
  it "changes nothing, whether it is sent back or left out" do
    expect_current_values_to_change_nothing(trip)
    expect(expect_parity(trip, { name: "Alps" })["changes"].keys).to contain_exactly("name", "updated_at")
  end
end
