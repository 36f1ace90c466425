# frozen_string_literal: true

RSpec.describe "update, where the model's writers are Active Record's own" do
  include_context "with a stock admin"

  before do
    extra_table(:parcels) do |table|
      table.string :title
      table.text :details
    end
    extra_model("Parcel") { store :details, accessors: %i[boxes note], coder: JSON }
    register_on(Parcel) do
      permit_params :title, :boxes, :note
      form { |form| form.inputs :title, :boxes, :note }
    end
  end

  it "keeps the keys of a store that were not given, and writes one that was" do
    parcel = Parcel.create!(title: "Books", boxes: 3, note: "Dry")

    expect(call("update", { resource: "Parcel", id: parcel.id, attributes: { title: "Maps" } })).to include("updated" => %w[title])
    expect(parcel.reload).to have_attributes(title: "Maps", boxes: 3)
    expect(call("update", { resource: "Parcel", id: parcel.id, attributes: { note: "Fragile" } })).to include("updated" => %w[note])
    expect(parcel.reload).to have_attributes(note: "Fragile", boxes: 3)
  end
end
