# frozen_string_literal: true

require_relative "trips"

RSpec.describe "activeadmin_addons" do
  include_context "with trips"

  describe "tags over text" do
    before { trip_form { |f| f.input :labels, as: :tags, collection: %w[high cold wet] } }

    it "offers the real field, not the one that stores nothing" do
      expect(fields("Trip", id: trip.id)).to match("name" => anything, "labels" => include("current" => "high,cold"))
      expect(leaving_the_database_as_it_is { edit(trip, virtual_labels_attr: "wet") }).to fail_with(:invalid_arguments)
    end

    it("takes a new tag") { expect(expect_parity(trip, { labels: "wet,far" })["changes"]).to include("labels" => %w[high,cold wet,far]) }

    it_behaves_like "an input that is left alone"
  end

  describe "tags over an association" do
    before { trip_form { |f| f.input :guide_ids, as: :tags, collection: Guide.where(secret: false).where.not(name: "Dan") } }

    it_behaves_like "a list of guides"

    it "takes only the guides in its collection" do
      [spy, Guide.create!(name: "Dan")].each do |guide|
        expect(leaving_the_database_as_it_is { edit(trip, guide_ids: [guide.id]) }).to fail_with(:invalid_arguments, /writable/)
      end
    end
  end

  describe "selected_list" do
    let(:field) { "guide_ids" }

    before { trip_form { |f| f.input :guide_ids, as: :selected_list } }

    it_behaves_like "a list of guides"
    it_behaves_like "a fetched list of guides"
  end

  describe "color_picker" do
    before { trip_form { |f| f.input :color, as: :color_picker, palette: %w[#CC0000 #009900] } }

    it("is offered") { expect(fields("Trip", id: trip.id)).to match("name" => anything, "color" => include("current" => "#CC0000")) }

    it("takes a color") { expect(expect_parity(trip, { color: "#009900" })["changes"]).to include("color" => %w[#CC0000 #009900]) }

    it_behaves_like "an input that is left alone"
  end

  describe "search_select" do
    let(:field) { "leader_id" }

    context "when guides have a resource" do
      before { trip_form { |f| f.input :leader_id, as: :search_select, url: "/admin/guides" } }

      it_behaves_like "a choice of leader"
      it_behaves_like "a fetched list of guides"
    end

    it "takes nothing when they have none" do
      trip_form(guides: false) { |f| f.input :leader_id, as: :search_select, url: "/guides" }

      expect(leaving_the_database_as_it_is { edit(trip, leader_id: cat.id) }).to fail_with(:invalid_arguments, /writable/)
    end
  end

  describe "nested_select" do
    before { trip_form { |f| f.input :city_id, as: :nested_select, level_1: { attribute: :country_id }, level_2: { attribute: :city_id } } } # rubocop:disable Naming/VariableNumber

    it "offers the level that is stored" do
      expect(fields("Trip", id: trip.id)).to include("city_id" => include("current" => lima.id))
    end

    it("chooses") { expect(expect_parity(trip, { city_id: cusco.id })["changes"]).to include("city_id" => [lima.id, cusco.id]) }

    it "takes no city that does not exist" do
      expect(leaving_the_database_as_it_is { edit(trip, city_id: 999_999) }).to fail_with(:invalid_arguments, /writable/)
    end

    it_behaves_like "an input that is left alone"
  end

  describe "date_time_picker" do
    before { trip_form { |f| f.input :leaves_at, as: :date_time_picker } }

    ["2031-05-06 07:08", "2031-05-06T09:08:00+02:00"].each do |leaves_at|
      it "takes #{leaves_at}" do
        expect_parity(trip, { leaves_at: }, typed: { leaves_at: "2031-05-06 07:08" })
        expect(trip.reload.leaves_at).to eq(Time.utc(2031, 5, 6, 7, 8))
      end
    end

    it "refuses what is no time" do
      expect(leaving_the_database_as_it_is { edit(trip, leaves_at: "soon") }).to fail_with(:invalid_arguments, /leaves_at/)
    end

    it_behaves_like "an input that is left alone"
  end

  describe "a plain select, which it marks data-tags=\"false\"" do
    before { trip_form { |f| f.input :leader, collection: Guide.where(name: %w[Ann Cat]) } }

    it_behaves_like "a choice of leader"

    it "still binds" do
      expect(leaving_the_database_as_it_is { edit(trip, leader_id: bob.id) }).to fail_with(:invalid_arguments, /writable/)
    end
  end

  it "reads a toggle_bool_column as its value" do
    trip_form { |f| f.input :booked }
    register_on(Trip) { index { [id_column, toggle_bool_column(:booked)] } }
    Trip.create!(booked: true)
    records = query("Trip").fetch("records").sort_by { |record| record["id"] }

    expect(records.map { |record| record.fetch("booked") { record.dig("display", "Booked") } })
      .to match([eq(false).or(match(/\A(false|no)\z/i)), eq(true).or(match(/\A(true|yes)\z/i))])
  end
end
