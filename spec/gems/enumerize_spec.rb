# frozen_string_literal: true

RSpec.describe "enumerize" do
  with_tables { create_table(:tickets) { |t| [t.string(:name, :kind), t.integer(:urgency), t.text(:channels), t.timestamps] } }

  let(:ticket) { Ticket.create!(name: "Leak", kind: :bug, urgency: :low, channels: %i[mail phone]) }

  before do
    model("Ticket") do
      extend Enumerize

      serialize :channels, type: Array, coder: JSON
      enumerize :kind, in: %i[bug wish]
      enumerize :urgency, in: { low: 1, high: 2 }
      enumerize :channels, in: %i[mail phone chat], multiple: true
    end
    register_on(Ticket) do
      permit_params :name, :kind, :urgency, channels: []
      form { |f| f.inputs { [f.input(:name), f.input(:kind), f.input(:urgency), f.input(:channels, as: :check_boxes)] } }
    end
  end

  it "describes each by its names" do
    expect(fields("Ticket", id: ticket.id)).to include(
      "kind" => include("collection" => %w[bug wish], "current" => "bug"),
      "urgency" => include("collection" => %w[low high], "current" => "low"),
      "channels" => include("collection" => %w[mail phone chat], "current" => %w[mail phone], "multiple" => true)
    )
  end

  [%w[kind bug wish], %w[urgency low high], ["channels", %w[mail phone], %w[chat]], ["channels", %w[mail phone], []]]
    .each do |name, old, new|
    it "writes #{name} as #{new.inspect}" do
      expect(expect_parity(ticket, { name => new })).to include("updated" => [name], "changes" => include(name => [old, new]))
        .and exclude("altered")
    end
  end

  it "is read, filtered and grouped by its names" do
    expect([ticket.id, query("Ticket")["records"].sole]).to match([ticket.id, include("kind" => "bug", "urgency" => "low")])
    expect(%w[low high].map { |name| queried("Ticket", q: { urgency_eq: name }) }).to eq([[ticket.id], []])
    expect(aggregate("Ticket", group_by: %w[urgency kind])["groups"]).to eq([{ "urgency" => "low", "kind" => "bug", "count" => 1 }])
  end

  it "refuses a name that is not offered" do
    ticket
    [{ kind: "rant" }, { urgency: "dire" }, { channels: %w[mail fax] }].each do |attributes|
      expect(leaving_the_database_as_it_is { edit(ticket, **attributes) }).to fail_with(:invalid_arguments, /#{attributes.keys.first}/)
    end
  end

  it("keeps them through an unrelated edit") { expect(expect_parity(ticket, { name: "Drip" })).to exclude("also_changed") }

  it("takes back what it gave") { [expect_current_values_to_change_nothing(ticket), expect_read_values_to_change_nothing(ticket)] }

  it("creates") { expect_parity(Ticket, { kind: "wish", urgency: "high", channels: %w[mail chat] }) }
end
