# frozen_string_literal: true

Money.default_currency = "USD"

RSpec.describe "money-rails" do
  with_tables { create_table(:products) { |t| [t.string(:name), t.integer(:price_cents, default: 0), t.timestamps] } }

  let(:product) { Product.create!(name: "Mug", price_cents: 123_450) }

  before do
    model("Product") { monetize :price_cents }
    register_on(Product) do
      permit_params :name, :price
      form { |f| f.inputs :name, :price }
    end
  end

  it "keeps the price through an unrelated edit" do
    expect_parity(product, { name: "Cup" })
    expect(product.reload.price_cents).to eq(123_450)
  end

  { "19.99" => 1999, 20 => 2000, "1,200.50" => 120_050 }.each do |price, cents|
    it "takes #{price.inspect} in whole units" do
      expect(expect_parity(product, { price: })).to include("updated" => %w[price], "changes" => include("price_cents" => [123_450, cents]))
    end
  end

  it "does not call an exact price altered" do
    ["19.99", "19.9", 20].each { |price| expect(edit(product, price:)).to include("updated" => %w[price]).and exclude("altered") }
  end

  it "never rounds a price in silence" do
    expect([edit(product, price: "19.999"), product.reload.price_cents])
      .to match([include("altered" => %w[price]), 2000]).or match([fail_with(:invalid_arguments, /price/), 123_450])
  end

  it "has a planned price in the history, and undoes it to the cent" do
    done = apply_plan(plan_update("Product", { price: "19.99" }, ids: [product.id]))
    expect([product.reload.price_cents, latest_records.sole["changes"]]).to match([1999, include("price" => ["1234.50", "19.99"])])

    back = plan_undo(done)
    expect([back["not_undone"], apply_plan(back), product.reload.price_cents]).to match([[], have_applied(1), 123_450])
  end

  it "does not undo over someone else's price" do
    result = edit(product, price: "19.99")
    product.reload.update!(price_cents: 2000)

    expect(plan_undo(result)).to have_problems([:conflict, /price/])
  end

  it("rejects what is no price") { expect(expect_parity(product, { price: "cheap" })).to include("details" => [/price/i]) }

  it("takes back what it gave") { [expect_current_values_to_change_nothing(product), expect_read_values_to_change_nothing(product)] }

  it("creates") { expect(expect_parity(Product, { name: "Jug", price: "7.50" })).to include("created" => match_array(%w[name price])) }
end
