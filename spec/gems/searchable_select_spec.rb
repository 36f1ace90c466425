# frozen_string_literal: true

require_relative "trips"

RSpec.describe "activeadmin-searchable_select" do
  include_context "with trips"

  context "with drawn options" do
    before { trip_form { |f| f.input :leader, as: :searchable_select, collection: Guide.where(name: %w[Ann Cat]) } }

    it_behaves_like "a choice of leader"

    it "takes only those" do
      expect(leaving_the_database_as_it_is { edit(trip, leader_id: bob.id) }).to fail_with(:invalid_arguments, /writable/)
    end

    it "searches them" do
      expect(fields("Trip", id: trip.id, field: "leader_id", search: "ca")).to match("leader_id" => include("collection" => [cat.id]))
    end
  end

  context "with ajax" do
    let(:field) { "leader_id" }

    before { trip_form { |f| f.input :leader, as: :searchable_select, ajax: true } }

    it_behaves_like "a choice of leader"
    it_behaves_like "a fetched list of guides"

    it "takes no guide that the adapter hides from this user" do
      hidden = cat.id
      change_namespace(authorization_adapter: adapter { |_action, subject| !(subject.is_a?(Guide) && subject.id == hidden) })

      expect(leaving_the_database_as_it_is { edit(trip, leader_id: cat.id) }).to fail_with(:invalid_arguments, /leader_id/)
      expect(edit(trip, leader_id: bob.id)).to include("updated" => %w[leader_id])
    end
  end

  context "with ajax, for many" do
    let(:field) { "guide_ids" }

    before { trip_form { |f| f.input :guides, as: :searchable_select, ajax: true } }

    it_behaves_like "a list of guides"
    it_behaves_like "a fetched list of guides"
  end
end
