# frozen_string_literal: true

RSpec.describe "The sortable headers of an index page" do
  include_context "with a kennel"

  before do
    on_owners { mcp hide: %i[pin_code] }
    on_pets do
      controller { define_method(:scoped_collection) { Pet.includes(:owner).select("pets.*, 0 - pets.pay AS thrift") } }
      order_by(:size) { |clause| "LENGTH(pets.name) * 0 + pets.weight #{clause.order}" }
      index download_links: false do
        column :name
        column :owner, sortable: "owners.name"
        column("Thrift", sortable: "thrift") { "?" }
        column("Size", sortable: :size) { "?" }
        column(:born_on) { |pet| pet.born_on.year }
        column(:state, sortable: false) { "?" }
        column("Pin", sortable: "owners.pin_code") { "?" }
        column("Broken", sortable: "nowhere") { "?" }
      end
    end
  end

  { "owners.name_desc" => %w[Rex Tom Kit], "thrift_desc" => %w[Kit Tom Rex], "size_asc" => %w[Kit Tom Rex],
    "born_on_desc" => %w[Kit Tom Rex] }.each do |order, names|
    it "sort by #{order} as the page does" do
      expect([pets(order:), pets_in_browser(order:).first]).to eq([names, names.first])
    end
  end

  it "go by their column's name too, and with other terms and filters" do
    expect([pets(order: "owner_asc, name_asc"),
            pets(order: "-owners.name", q: { name_not_eq: "Tom" })]).to eq([%w[Kit Tom Rex], %w[Rex Kit]])
  end

  it "do not include one that is secret, broken or not there" do
    expect(%w[owners.pin_code nowhere state pay].map { |key| query("Pet", order: "#{key}_asc") }).to all(fail_with(:invalid_arguments))
    expect(describe_resource("Pet")["sortable"]).to match_array(%w[id name owner_id owners.name thrift size born_on])
    expect(reported_errors).to all(be_a(ActiveRecord::StatementInvalid))
  end

  it "are closed where an alias is made of a hidden column" do
    on_pets { mcp hide: %i[pay] }

    expect([query("Pet", order: "thrift_asc"),
            query("Pet", order: "size_asc")]).to match([fail_with(:invalid_arguments), include("total" => 3)])
  end
end
