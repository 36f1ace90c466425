# frozen_string_literal: true

RSpec.describe "A value behind an overridden reader" do
  with_tables { create_table(:cards) { |t| t.string :holder, :card_number, :price, :tier } }

  let(:card) { Card.create!(holder: "Ada", card_number: "4111222233334444", price: "40/15", tier: "1") }

  def cards(&)
    model("Card", &)
    register_on(Card) { filter :card_number }
    card
  end

  def records = [query("Card")["records"].first, show("Card", id: card.id)["record"]]

  it "is the reader's, though a gem's module defines it, and its column cannot be compared" do
    masking = Module.new
    masking.module_eval('def card_number = "****#{super[-4..]}"', "#{Gem.dir}/gems/masking-1.0/lib/masking.rb") # rubocop:disable Style/EvalWithLocation, Lint/InterpolationCheck
    cards { include masking }

    expect(records).to all(include("card_number" => "****4444"))
    expect([query("Card", q: { card_number_start: "41" }), query("Card", order: "card_number_asc"),
            aggregate("Card", group_by: %w[card_number]), aggregate("Card", metrics: %w[max:card_number])])
      .to all(fail_with(:invalid_arguments))
    expect([queried("Card", q: { holder_start: "A" }), aggregate("Card", group_by: %w[holder])["groups"].size]).to eq([[card.id], 1])
  end

  it "is an object's text, and not its members, though one of them is its record" do
    quote = Struct.new(:text, :margin, :record) { define_method(:to_s) { text } }
    cards { define_method(:price) { quote.new(*super().split("/"), self) } }

    expect(records).to all(include("price" => "40"))
  end

  it "is only the name of an object's class, where it has no text of its own" do
    stub_const("Quote", Struct.new(:text, :margin))
    cards { define_method(:price) { Quote.new(*super().split("/")) } }

    expect(records).to all(include("price" => "Quote"))
  end

  it "is filtered where the reader makes it of a secret" do
    cards { define_method(:holder) { card_number.reverse } }
    expect(records).to all(include("holder" => "4444333322221114"))

    register_on(Card) { mcp hide: %i[card_number] }
    expect(records).to all(include("holder" => "[FILTERED]"))
  end

  it "is an enum where the reader only names each stored value" do
    names = { "0" => "basic", "1" => "gold" }
    model("Card") do
      validates :tier, inclusion: names.values
      define_method(:tier) { names[super()] }
      define_method(:tier=) { |name| super(names.key(name) || name) }
    end
    register_on(Card)

    expect([card.id, records]).to match([card.id, all(include("tier" => "gold"))])
    expect(%w[gold basic].map { |name| queried("Card", q: { tier_eq: name }) }).to eq([[card.id], []])
    expect(aggregate("Card", group_by: %w[tier])["groups"]).to eq([{ "tier" => "gold", "count" => 1 }])
  end
end
