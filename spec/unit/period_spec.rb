# frozen_string_literal: true

RSpec.describe "A period's first date" do
  let(:model) do
    stub_const("Sighting", Class.new(ActiveRecord::Base)).tap do |sighting|
      sighting.establish_connection(adapter: "sqlite3", database: ":memory:")
      sighting.lease_connection.create_table(:sightings) { |t| t.datetime :at }
    end
  end

  after { model.remove_connection }

  def periods(unit, *times, zone:)
    times.each { |time| model.create!(at: Time.utc(*time)) }
    records = internal(:Records)
    sql = Time.use_zone(zone) { records::Period.new(model.all, records::Attribute.new(model, "at"), model.lease_connection).sql(unit) }
    model.order(:id).pluck(Arel.sql(sql))
  end

  it "follows the zone on both sides of a change of the clocks" do
    expect(periods("day", [2030, 3, 30, 22, 30], [2030, 3, 31, 22, 30], zone: "Paris")).to eq(%w[2030-03-30 2030-04-01])
  end

  it "begins a week on Monday" do
    expect(periods("week", [2030, 1, 6, 12], [2030, 1, 7], zone: "UTC")).to eq(%w[2029-12-31 2030-01-07])
  end

  it "keeps a month's last instant in that month" do
    expect(periods("month", [2030, 1, 31, 23, 59, 59.9999r], zone: "UTC")).to eq(%w[2030-01-01])
  end

  it "puts New Year's Eve in the next year where it is already there" do
    expect(periods("year", [2030, 12, 31, 20], zone: "Tokyo")).to eq(%w[2031-01-01])
  end
end
