# frozen_string_literal: true

RSpec.describe "Writing PostgreSQL's own types", if: ActiveRecord::Base.connection_db_config.adapter == "postgresql" do
  with_tables do
    create_enum :weather, %w[dry wet]
    create_table :things do |t|
      t.string :name
      t.interval :stay
      t.inet :addr
      t.string :aliases, array: true
      t.integer :days, array: true, default: []
      t.daterange :season
      t.enum :weather, enum_type: :weather
    end
  end

  let!(:thing) do
    model("Thing").create!(stay: 90.minutes, addr: "192.0.2.1", aliases: ["x", "y z"], days: [1, 2],
                           season: Date.new(2030, 1, 1)...Date.new(2030, 2, 1))
  end

  before do
    register_on(Thing) do
      permit_params :name, :stay, :addr, :aliases, :season, :weather, days: []
      form do |f|
        f.inputs do
          %i[name stay addr aliases season weather].each { |name| f.input name, as: :string }
          f.input :days, as: :check_boxes, collection: [1, 2, 3]
        end
      end
    end
  end

  {
    stay: [7200, /ISO 8601 duration/, "PT2H", 2.hours],
    addr: ["nonsense", /IP address/, "192.0.2.7", IPAddr.new("192.0.2.7")],
    aliases: ["x, y", /a list/, %w[x y], %w[x y]],
    season: ["2031-03-01...2031-04-01", /a range/, "[2031-03-01,2031-04-01)", Date.new(2031, 3, 1)...Date.new(2031, 4, 1)],
    weather: ["damp", /dry/, "wet", "wet"]
  }.each do |name, (bad, problem, good, stored)|
    it "refuses #{bad.inspect} for #{name}, and takes #{good.inspect}" do
      expect(leaving_the_database_as_it_is { edit(thing, name => bad) }).to be_refused_for(problem)
      expect(edit(thing, name => good)).to include("updated" => [name.to_s]).and exclude("altered", "also_changed")
      expect(thing.reload[name]).to eq(stored)
    end
  end

  it "keeps them all through an unrelated edit" do
    expect { edit(thing, name: "A") }.to change { thing.reload.attributes }.to(thing.attributes.merge("name" => "A"))
  end

  it "takes back what describe_form and show give" do
    expect_current_values_to_change_nothing(thing)
    expect_read_values_to_change_nothing(thing)
  end

  [[], [3]].each do |days|
    it "stores #{days} from checkboxes, with no blank item" do
      expect(edit(thing, days:)).to include("changes" => { "days" => [[1, 2], days] })
      expect(thing.reload.days).to eq(days)
    end
  end

  it "creates without a native enum" do
    expect(create("Thing", attributes: { name: "B" })).to include("created" => %w[name])
    expect(Thing.last).to have_attributes(name: "B", weather: nil, aliases: nil, days: [])
  end
end
