# frozen_string_literal: true

RSpec.describe "What filters, labels, blocks and parents must not give away" do
  include_context "with a kennel"

  def first_pet = query("Pet", limit: 1).fetch("records").first

  def index_of(&) = on_pets { index(download_links: false, &) }

  describe "an enum's predicate" do
    before { Owner.enum :tier, %w[gold plain].index_with(&:itself) }

    it "is a look at the record, for a policy" do
      on_owners { index(download_links: false) { column :region } }
      on_owners { config.sort_order = "id_asc" }
      expect(query("Owner")["records"].first).to include("name")

      change_namespace(authorization_adapter: adapter { |_, subject| !(subject.is_a?(Owner) && subject.plain?) })
      expect([query("Owner")["records"].first.keys, search("bob")["matches"]]).to eq([%w[id region], []])
    end

    it "is a look at the parent" do
      on_owners
      on_pets do
        belongs_to :owner
        scope(:own, default: true, show_count: false) { |rows| parent.gold? ? rows : rows.none }
      end

      expect(pets).to eq(%w[Tom Kit])
    end
  end

  context "with a nested resource" do
    before { on_owners }

    it "includes nothing that a page hands over under some parents only" do
      on_pets do
        belongs_to :owner
        index(download_links: false) { column("Pay") { |pet| controller.send(:parent).tier == "plain" ? pet.pay : "—" } }
      end

      expect(query("Owner", include: %w[pets], order: "id_asc")["records"].map { |owner| owner["pets"].pluck("pay") })
        .to eq([[nil, nil], [nil]])
      expect(query("Owner", q: { pets_pay_lt: 1000 })).to fail_with(:invalid_arguments)
    end

    it "leaves out a parent that the nested route does not find" do
      scope_by_default(Owner) { where.not(name: "Bob") }
      on_owners { controller { define_method(:scoped_collection) { Owner.unscoped } } }
      on_pets { belongs_to :owner }

      expect(pets).to eq(%w[Tom Kit])
    end

    { "fetch" => -> { params.fetch(:owner_id, nil) }, "the request" => -> { request.params["owner_id"] } }.each do |how, read|
      it "honours a guard that reads the parent's id by #{how}" do
        on_pets { belongs_to :owner }
        closed = bob.id.to_s
        on_every_controller { head :forbidden if instance_exec(&read) == closed }

        expect(pets).to eq(%w[Tom Kit])
      end
    end

    it "keeps the rows of a parent whose scope joins less" do
      tom.labels.create!(name: "Shy")
      on_pets do
        belongs_to :owner
        controller { define_method(:scoped_collection) { parent.tier == "gold" ? parent.pets.joins(:labels) : parent.pets.all } }
      end

      expect(pets).to match_array(%w[Rex Tom])
    end
  end

  describe "a label" do
    before do
      on_owners do
        index(download_links: false) { column :region }
        show { para "Hello" }
      end
    end

    def label = search("south")["matches"].first["label"]

    it("is the name that heads the show page") { expect(label).to eq("Bob") }

    {
      "the select list replaces" => proc { controller { define_method(:scoped_collection) { Owner.select("id, region, 'X' AS name") } } },
      "another title replaces" => proc { before_action { @page_title = "Client" } },
      "heads a page that is not there" => proc do
        controller { define_method(:scoped_collection) { action_name == "index" ? Owner.all : Owner.where(region: "north") } }
      end
    }.each do |what, change|
      it "is not one that #{what}" do
        on_owners(&change)

        expect(label).to be_nil
      end
    end
  end

  describe "a column" do
    before { on_owners }

    it "gives no key behind an overridden association, and no value behind an overridden alias" do
      Pet.alias_attribute :salary, :pay
      Pet.define_method(:salary) { pay > 1000 ? "—" : pay }
      Pet.define_method(:owner) { chipped ? nil : super() }
      index_of { [column(:owner), column(:salary), column("Link") { |pet| auto_link pet.owner }, column("Pay", &:salary)] }

      expect(first_pet.keys).to eq(%w[id display])
    end

    it "stays text where it masks by what the page selects" do
      on_pets { controller { define_method(:scoped_collection) { Pet.select("pets.*, pets.pay / 150000 AS restricted") } } }
      register_on(Pet) { index(download_links: false) { column("Pay") { |pet| pet.try(:restricted) == 1 ? "—" : pet.pay } } }

      expect(first_pet).to exclude("pay")
    end

    it "stays text where it masks by a list, which may be empty on this page" do
      index_of do
        masked = collection.to_a.select { |pet| pet.name == "Absent" }
        column("Pay") { |pet| masked.include?(pet) ? "—" : pet.pay }
        column("Name") { |pet| (id = pet.to_param) == "0" ? "—" : link_to(pet.name, "/pets/#{id}") }
      end

      expect(first_pet.keys).to eq(%w[id display])
    end
  end

  describe "a filter or a header" do
    before { on_owners { mcp hide: %i[pin_code] } }

    it "is closed where it looks a secret up on its way, and open where it only loads one" do
      lookup = ->(pin) { Owner.where(pin_code: pin).ids }
      ransack_scopes(Pet, pin: ->(pin) { where(owner_id: lookup.call(pin)) },
                          region: ->(region) { includes(:owner).where(owners: { region: }) })
      Pet.ransacker(:code, formatter: lookup) { |parent| parent.table[:owner_id] }
      on_pets { %i[pin region code_in].each { |name| filter name, as: :string } }

      expect([{ pin: "4821" }, { code_in: %w[4821] }].map { |q| query("Pet", q:) }).to all(fail_with(:invalid_arguments))
      expect(pets(q: { region: "south" })).to eq(%w[Rex])
    end

    it "is closed on a hidden column that the default scope sorts by" do
      scope_by_default(Pet) { order(:pay) }
      ransack_scopes(Pet, above: ->(pay) { where(pay: pay..) })
      on_pets { [filter(:above, as: :string), mcp(hide: %i[pay])] }

      expect(query("Pet", q: { above: "1000" })).to fail_with(:invalid_arguments)
    end

    it "is closed where a joined subquery renames a secret" do
      on_pets do
        join = "JOIN (SELECT id, pin_code AS place FROM owners) o ON o.id = pets.owner_id"
        controller { define_method(:scoped_collection) { Pet.joins(join) } }
        index(download_links: false) { column :name, sortable: "o.place" }
      end

      expect(query("Pet", order: "o.place_asc")).to fail_with(:invalid_arguments)
    end

    it "keeps the other resource's scope, though the model overrides ransack" do
      on_owners { controller { define_method(:scoped_collection) { Owner.where(region: "north") } } }
      Pet.define_singleton_method(:ransack) { |*arguments| super(*arguments) }
      index_of { %i[name owner].each { |name| column name } }

      expect(%w[so no].map { |start| pets(q: { owner_region_start: start }) }).to eq([[], %w[Tom Kit]])
    end

    it "is not applied, or grouped by, where the controller takes it out" do
      on_pets do
        filter :pay, as: :select
        before_action { params[:q]&.delete(:pay_eq) }
      end

      expect(query("Pet", q: { pay_eq: 900 })).to include("total" => 3, "note" => /took over/)
      expect(aggregate("Pet", group_by: %w[pay])).to fail_with(:invalid_arguments, /takes over/)
    end

    it "opens only its own predicate, by which it also groups" do
      on_pets { filter :pay_gteq, as: :select, collection: [100, 1000] }

      expect([query("Pet", q: { pay_lt: 500 }), pets(q: { pay_gteq: 1000 })]).to match([fail_with(:invalid_arguments), %w[Rex]])
      expect(aggregate("Pet", group_by: %w[pay_gteq])["groups"].map(&:values)).to eq([["100", 3], ["1000", 1]])
    end

    it "applies before a report groups" do
      on_pets do
        filter :born_on
        config.sort_order = "owner_id_asc"
        controller { define_method(:scoped_collection) { Pet.group(:owner_id).select("MIN(id) AS id, owner_id, SUM(pay) AS pay") } }
        index(download_links: false) { column :pay }
      end

      expect(queried("Pet", :pay, q: { born_on_gteq: "2022-01-01" })).to eq([100])
      expect(search("rex")["not_searched"]).to eq(%w[Pet])
    end
  end

  it "searches each tab in the attributes that it shows" do
    tom.update!(owner_tier: "platinum")
    on_pets do
      scope :homed, default: true
      scope :lost
      index(download_links: false) { [column(:name), (column(:owner_tier) unless params[:scope] == "lost")] }
    end

    expect(%w[tom platinum].map { |text| search(text)["matches"].size }).to eq([1, 0])
  end
end
