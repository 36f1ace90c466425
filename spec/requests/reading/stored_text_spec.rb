# frozen_string_literal: true

RSpec.describe "A date or time that is given from its stored text" do
  before do
    stub_const("Outing", Class.new(ApplicationRecord) { self.table_name = "events" })
    register_on(Outing) { nil }
  end

  def store(moments)
    moments.each do |moment|
      sql("UPDATE events SET starts_at = '#{moment}', closes_on = '#{moment[0, 10]}' WHERE id = #{create_event.id}")
    end
  end

  def given = query("Outing", order: "id_asc", limit: 100).fetch("records").pluck("starts_at", "closes_on")

  def cast
    Outing.order(:id).map do |outing|
      [outing[:starts_at]&.then { |time| time.iso8601(time.usec.zero? ? 0 : 6) }, outing[:closes_on]&.iso8601]
    end
  end

  ["UTC", "Europe/London", "Asia/Kolkata"].each do |zone|
    it "equals the cast value in #{zone}" do
      random = Random.new(1)
      moments = Array.new(40) { Time.at(random.rand(-3e9..5e9), in: "UTC").strftime(["%F %T", "%F %T.%6N"].sample(random:)) }
      moments += ["2028-02-29 23:59:59", "2030-01-01 00:00:00.000000", "2030-01-01 00:00:00.5"]
      # MariaDB refuses it.
      moments << "2030-12-31 24:00:00" unless mariadb?
      # Only SQLite keeps these.
      odd = ["2030-02-29 10:00:00", "2030-04-31 10:00:00", "2030-13-01 10:00:00", "0000-00-00 00:00:00", "2030-01-01 10:61:00"]
      store(moments + (sqlite? ? odd : []))
      on_every_controller { Time.zone = zone }

      expect(given).to eq(Time.use_zone(zone) { cast })
    end
  end

  later = ->(moment) { moment + 1.year }
  {
    "a callback" => lambda do
      attribute :starts_at, :datetime, precision: 2
      after_find { assign_attributes(starts_at: "2031-06-01 10:00:00.259999", closes_on: "2031-06-01") }
    end,
    "a type" => lambda do
      { starts_at: ActiveRecord::Type::DateTime, closes_on: ActiveRecord::Type::Date }.each do |name, stock|
        attribute name, Class.new(stock) { define_method(:deserialize) { |value| super(value)&.then(&later) } }.new
      end
    end,
    "a way of reading" => lambda do
      define_method(:read_attribute) { |name| super(name).then { |value| name.end_with?("s_at", "_on") ? later.call(value) : value } }
    end
  }.each do |title, change|
    it "gives way to #{title} of the app's" do
      store(["2030-06-01 10:00:00.250000"])
      Outing.class_exec(&change)

      expect(given).to eq([%w[2031-06-01T10:00:00.250000Z 2031-06-01]])
    end
  end
end
