# frozen_string_literal: true

RSpec.describe "query, where no record is built" do
  include_context "with a stock admin"

  it "reads a column through a type of the app's, whatever its name" do
    masked = Class.new(ActiveRecord::Type::String) { define_method(:deserialize) { |text| text&.sub(/.../, "***") } }
    Ticket.attribute :title, stub_const("ActiveRecord::Type::Masked", masked).new
    ticket

    expect(query("Ticket")["records"].sole).to include("title" => "***k", "cost" => 12)
  end

  it "gives an address as show does" do
    skip "Only PostgreSQL has these types" unless postgresql?
    extra_table(:hosts) do |table|
      table.inet :address
      table.cidr :network
      table.string :name
    end
    register_on(extra_model("Host")) { config.filters = false }
    Host.with_connection { |db| db.execute("INSERT INTO hosts (address, network, name) VALUES ('10.1.2.3/8', '10.0.0.1/32', 'Mail')") }

    expect(query("Host")["records"]).to eq([show("Host", id: Host.sole.id)["record"]])
  end
end
