# frozen_string_literal: true

RSpec.describe "PaperTrail's versions, registered in the admin" do
  with_tables do
    create_table :revisions do |t|
      t.references :item, polymorphic: true
      t.string :event, :whodunnit
      t.text :object, :object_changes
      t.datetime :created_at
    end
  end

  before do
    model("Revision") { include PaperTrail::VersionConcern }
    extra_model("Person", table: "volunteers") { has_paper_trail on: :update, versions: { class_name: "Revision" } }
    Person.find(create_volunteer(passport_number: "P1111111").id).update!(passport_number: "P2222222")
    register_on(Revision) { filter :object }
  end

  def reads = [query("Revision"), show("Revision", id: Revision.sole.id, text: true)]

  it "give neither their copies of records nor a search in them" do
    expect(reads.to_json).to include('"event":"update"').and exclude("P1111111", "P2222222")
    expect(%w[object object_changes].map { |name| query("Revision", q: { "#{name}_cont" => "P1" }) }).to all(fail_with(:invalid_arguments))
  end

  it "give those that reveal: names" do
    register_on(Revision) { mcp reveal: %i[object] }

    expect(reads.to_json).to include("P1111111").and exclude("P2222222")
  end
end
