# frozen_string_literal: true

RSpec.describe "A column that a block draws" do
  include_context "with a kennel"

  def record(&cell)
    on_owners
    on_pets { index(download_links: false) { column("Cell") { |pet| instance_exec(pet, &cell) } } }
    query("Pet", limit: 1).fetch("records").first.except("id")
  end

  {
    "returns it" => [{ "pay" => 150_000 }, lambda(&:pay)],
    "reads it by name" => [{ "pay" => 150_000 }, ->(pet) { pet[:pay] }],
    "links it" => [{ "name" => "Rex" }, ->(pet) { link_to pet.name, admin_pets_path(id: pet) }],
    "links it by hand" => [{ "name" => "Rex" }, ->(pet) { link_to pet.name, "/pets/#{pet.id}" }],
    "links the record" => [{ "name" => "Rex" }, ->(pet) { auto_link pet }],
    "tags it" => [{ "name" => "Rex" }, ->(pet) { status_tag pet.name, class: "ok" }],
    "formats a number" => [{ "pay" => 150_000 }, ->(pet) { number_to_currency pet.pay }],
    "keeps every digit" => [{ "weight" => "12.345" }, ->(pet) { number_with_precision pet.weight, precision: 3 }],
    "formats a date, if there is one" => [{ "born_on" => "2020-05-06" }, ->(pet) { I18n.l(pet.born_on) if pet.born_on }],
    "draws each value of an enum" => [{ "state" => "homed" }, ->(pet) { status_tag pet.state.reverse }],
    "draws each value of a boolean" => [{ "chipped" => true }, ->(pet) { pet.chipped? ? "+" : "-" }],
    "shows it to this user" => [{ "pay" => 150_000 }, ->(pet) { current_admin_user.admin? ? pet.pay : "—" }]
  }.each do |what, (data, cell)|
    it("is data, and no text, where it #{what}") { expect(record(&cell)).to eq(data) }
  end

  {
    "masks large values" => ->(pet) { pet.pay > 100_000 ? "—" : pet.pay },
    "compares from the other side" => ->(pet) { (0..1000).cover?(pet.pay) ? pet.pay : "—" },
    "masks one name" => ->(pet) { %w[Rex].include?(pet.name) ? "—" : pet.name },
    "masks by another attribute" => ->(pet) { pet.chipped ? "—" : pet.pay },
    "masks by the key" => ->(pet) { pet.id.positive? ? "—" : pet.pay },
    "masks by the key's text" => ->(pet) { pet.id.to_s == Pet.minimum(:id).to_s ? "—" : link_to(pet.pay, "/#{pet.id}") },
    "looks the key up in a list" => ->(pet) { [].include?(pet.id) ? "—" : link_to(pet.pay, admin_pets_path(id: pet)) },
    "masks by a query" => ->(pet) { Labelling.exists?(pet:) ? "—" : pet.pay },
    "masks by its owner" => ->(pet) { pet.owner.tier == "plain" ? "—" : pet.pay },
    "masks for this user" => ->(pet) { current_admin_user.viewer? ? pet.pay : "—" },
    "reads it and draws something else" => ->(pet) { pet.pay && "***" },
    "cuts what a helper made" => ->(pet) { number_with_delimiter(pet.pay).last(3) },
    "drops a link" => ->(pet) { link_to(pet.name, "/") && "***" },
    "gives a tag another label" => ->(pet) { status_tag pet.name, label: "Named" },
    "rounds a number" => ->(pet) { number_to_currency pet.weight },
    "abbreviates a number" => ->(pet) { number_to_human pet.pay },
    "leaves out the year" => ->(pet) { l pet.born_on, format: :short },
    "draws two values alike" => ->(pet) { pet.lost? ? "Lost" : "Fine" },
    "links to an owner for some only" => ->(pet) { pet.owner.region == "south" ? "—" : auto_link(pet.owner) }
  }.each do |what, cell|
    it("stays text where it #{what}") { expect(record(&cell).keys).to eq(%w[display]) }
  end

  { "auto_link" => ->(pet) { auto_link pet.owner }, "the record" => lambda(&:owner),
    "a path" => ->(pet) { link_to pet.owner.name, admin_owner_path(pet.owner) if pet.owner } }.each do |how, cell|
    it("gives a foreign key that it links to by #{how}") {
      expect(record(&cell)).to eq("owner_id" => bob.id, "display" => { "Cell" => "Bob" })
    }
  end

  it "stays text where it masks one subclass" do
    rex.update!(type: extra_model("Star", Pet).name)

    expect(record { |pet| pet.is_a?(Star) ? "—" : pet.pay }).to eq("display" => { "Cell" => "—" })
  end

  it "stays text where it masks by what a callback has set" do
    Pet.attr_reader :masked
    Pet.after_find { @masked = pay.to_i > 1000 }

    expect(record { |pet| pet.masked ? "—" : pet.pay }).to eq("display" => { "Cell" => "—" })
  end

  it "stays text where the app's own helper masks" do
    on_pets { controller { helper(Module.new { define_method(:number_to_currency) { |number| super(number).gsub(/\d/, "*") } }) } }

    expect(record { |pet| number_to_currency pet.pay }).to eq("display" => { "Cell" => "$***,***.**" })
  end

  it "can be filtered and summed once it is data, and is closed by hide:" do
    record(&:pay)
    expect(aggregate("Pet", q: { pay_lt: 1000 }, metrics: %w[sum:pay])["groups"]).to eq([{ "sum:pay" => 1000 }])

    on_pets { mcp hide: %i[pay] }
    expect(query("Pet", limit: 1)["records"]).to eq([{ "id" => rex.id }])
  end

  it "is refused by naming reveal:, which then opens it" do
    record { |pet| pet.pay / 1000 }
    refused = [query("Pet", q: { pay_gt: 1 }), query("Pet", fields: %w[pay]), query("Pet", order: "pay_asc"),
               aggregate("Pet", group_by: %w[pay])]
    expect(refused).to all(fail_with(:invalid_arguments, /reveal: %i\[pay\]/))
    expect(query("Pet", q: { weight_gt: 1 })["error"]).to exclude("reveal")

    on_pets { mcp reveal: %i[pay] }
    expect(pets(q: { pay_gt: 1000 }) && query("Pet", q: { pay_gt: 1000 })["total"]).to eq(1)
  end

  it "counts in an export and on a show page, which describe_resource tells apart" do
    register_on(Pet) do
      filter :id
      index { column :name }
      csv { column("Paid", &:pay) }
      show { attributes_table_for(resource) { row("Born") { |pet| l pet.born_on }.inspect } }
      actions :index, :show
    end

    expect([query("Pet")["records"].first.keys, show("Pet", id: rex.id)["record"].keys]).to eq([%w[id name pay], %w[id name pay born_on]])
    expect(describe_resource("Pet")["only_in_show"]).to eq("attributes" => [{ "name" => "born_on", "type" => "date" }])
  end

  describe "in display" do
    before do
      on_pets do
        index download_links: false do
          column :born_on
          column("Born") { |pet| l pet.born_on, format: :short }
          column("Open") { |pet| link_to "Open", "/pets/#{pet.id}" }
          column("Pay band") { |pet| safe_join([pet.pay.digits.size, button_to("Raise", "/"), link_to("Cut", "/", method: :post)]) }
          column("") { tag.img(src: "/pet.png") }
          column("Of") { |pet| "#{pet.name} of #{collection.where(chipped: false).size}" }
        end
      end
    end

    it "leaves out buttons, untitled pictures, and what only repeats an attribute" do
      expect(query("Pet")["records"].first["display"]).to eq("Pay band" => "6", "Of" => "Rex of 2")
    end

    it "can be asked for by its label" do
      expect([["Pay band"], ["display.pay_band"]].map { |fields| query("Pet", fields:, limit: 1)["records"] })
        .to all(eq([{ "id" => rex.id, "display" => { "Pay band" => "6" } }]))
    end
  end
end
