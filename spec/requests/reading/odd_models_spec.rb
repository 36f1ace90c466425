# frozen_string_literal: true

RSpec.describe "Reading models as real apps have them" do
  include_context "with a kennel"

  before do
    on_owners
    register_on(Pet) { filter :id }
  end

  it "follows a has_and_belongs_to_many with a scope" do
    Owner.has_and_belongs_to_many :labels, -> { where.not(name: "Old") }
    register_on(Label) { config.filters = false }
    ada.labels << Label.create!(name: "Kind") << Label.create!(name: "Old")

    expect(describe_resource("Owner")).to include("associations" => %w[pets labels], "filter_through" => %w[pets labels])
    expect(query("Owner", q: { labels_name_eq: "Kind" },
                          include: %w[labels])["records"].pluck("labels")).to match([[include("name" => "Kind")]])
  end

  it "follows a has_many whose scope joins and orders" do
    Owner.has_many :recent, -> { joins(:owner).order(born_on: :desc) }, class_name: "Pet"

    expect(query("Owner", q: { name_eq: "Ada" }, include: %w[recent])["records"].first["recent"].pluck("name")).to eq(%w[Kit Tom])
    expect(queried("Owner", :name, q: { recent_name_eq: "Rex" })).to eq(%w[Bob])
  end

  it "describes a resource beside an association that cannot be used" do
    Owner.has_many :odd, -> { raise "no" }, class_name: "Pet"

    expect([describe_resource("Owner")["associations"], reported_errors]).to match([%w[pets], be_any])
  end

  it "shows the record behind a presenter, without what that masks" do
    stub_const("Card", Class.new(SimpleDelegator) { define_method(:pay) { "On request" } })
    register_on(Pet) do
      actions :index, :show
      index(download_links: false) { column :name }
      show { attributes_table_for(resource) { rows :name, :pay, :weight } }
      controller { define_method(:find_resource) { Card.new(super()) } }
    end

    expect(show("Pet",
                id: rex.id)["record"]).to eq("id" => rex.id, "name" => "Rex", "weight" => "12.345", "display" => { "Pay" => "On request" })
  end

  it "lists an action that CanCanCan grants on one record" do
    register_on(Pet) { member_action(:pin, method: :post, mcp: { description: "Pin" }) { head :ok } }
    expect(action_tools(as: viewer)).to exclude("pet_pin")

    one = rex
    stub_const("Ability", Class.new { include(CanCan::Ability) && define_method(:initialize) { |_| can %i[read pin], one } })
    expect(action_tools(as: viewer)).to include("pet_pin")
  end

  it "suggests no name that is only alike by chance, and none twice" do
    expect(internal(:Core).did_you_mean("role", %w[note])).to eq("")
    expect(internal(:Core).did_you_mean("nmae", %w[name name])).to eq(' Did you mean "name"?')
  end

  it "takes params for a page, in its query string and its path" do
    register do
      ActiveAdmin.register_page "Report" do
        mcp description: "Report", params: { year: { type: :integer, required: true }, region: { enum: %w[north south] } }
        content { para "#{request.path} #{request.query_string}" }
      end
    end
    expect(call("report_page", year: 2030, region: "North")["text"]).to include("/admin/report region=north&year=2030")
    expect(call("report_page", year: "soon")).to fail_with(:invalid_arguments)

    draw_routes { get("admin/report/:year", to: "admin/report#index") && ActiveAdmin.routes(self) }
    expect(call("report_page", year: 2030, region: "north")["text"]).to include("/admin/report/2030 region=north")
  end

  context "with PostgreSQL's own types", if: ActiveRecord::Base.connection_db_config.adapter == "postgresql" do
    with_tables do
      create_enum :urgency, %w[low mid high]
      create_table(:hosts) { |t| t.inet(:addr) && t.macaddr(:mac) && t.enum(:urgency, enum_type: :urgency) }
    end

    before do
      register_on(extra_model("Host")) { config.filters = false }
      { "low" => "10.0.0.9", "mid" => "10.0.0.10", "high" => "10.0.0.0/8" }.each do |urgency, addr|
        Host.create!(urgency:, addr:, mac: "08:00:2b:01:02:0#{urgency.size}")
      end
    end

    def urgencies(**filters) = queried("Host", :urgency, q: filters, order: "urgency_asc")

    it "compares an enum in its order, and by its names" do
      expect([urgencies(urgency_gteq: "Mid"), urgencies(urgency_cont: "i")]).to all(eq(%w[mid high]))
      expect(aggregate("Host", metrics: %w[min:urgency max:urgency])["groups"].first.values).to eq(%w[low high])
      expect(query("Host", q: { urgency_eq: "hihg" })).to fail_with(:invalid_arguments, /Did you mean "high"/)
    end

    it "compares addresses as addresses" do
      filters = [{ addr_eq: "10.0.0.9" }, { addr_gt: "10.0.0.9" }, { addr_in: %w[10.0.0.0/8] }, { addr_end: ".10" },
                 { mac_eq: "08-00-2B-01-02-04" }]
      expect(filters.map { |one| urgencies(**one) }).to eq([%w[low], %w[mid], %w[high], %w[mid], %w[high]])
      expect(query("Host", q: { addr_eq: "10.0.0" })).to fail_with(:invalid_arguments, /IP address/)
    end
  end
end
