# frozen_string_literal: true

RSpec.describe "An undo that deletes, where the database has cascades of its own" do
  with_tables do
    create_table(:sheds) { |t| t.string :name }
    create_table(:shelves) { |t| t.references(:shed, foreign_key: { on_delete: :cascade }) && t.string(:name) }
    create_table(:jars) { |t| t.references :shelf, foreign_key: { on_delete: :cascade } }
    create_table(:rakes, id: false) { |t| t.references :shed, foreign_key: { on_delete: :cascade } }
    create_table(:keepers) { |t| t.references :shed, foreign_key: { on_delete: :nullify } }
    create_table(:sheds_skills, id: false) { |t| t.references(:shed, foreign_key: { on_delete: :cascade }) && t.references(:skill) }
    create_table(:labels) { |t| t.references :shelf }
  end

  before do
    %w[Shelf Jar Rake Keeper Label].each { |name| extra_model(name) }
    extra_model("Shed") do
      has_many :shelves
      has_and_belongs_to_many :skills
      accepts_nested_attributes_for :shelves, allow_destroy: true
    end
    register_on(Shed) do
      config.filters = false
      mcp destroy: true
      permit_params :name, skill_ids: [], shelves_attributes: %i[id name _destroy]
      form { |f| f.inputs(:name, :skills) && f.has_many(:shelves, allow_destroy: true) { |shelf| shelf.input :name } }
    end
    register_on(Shelf) { mcp destroy: true }
  end

  def new_shed
    create("Shed", attributes: { name: "Old", skill_ids: [Skill.create!(name: "Raking").id], shelves_attributes: [{ name: "Top" }] })
  end

  def new_shelf = edit(Shed.create!, shelves_attributes: [{ name: "Top" }])

  def be_held_back = have_problems([:conflict, /would also delete or unlink other rows/])

  it "deletes a new record with the children and links that it was made with" do
    Keeper.create!(shed_id: Shed.create!.id)

    expect([take_back(new_shed), Shed.count, Shelf.count]).to match([have_applied(1), 1, 0])
  end

  { "would be deleted" => -> { Rake.insert_all!([{ shed_id: Shed.last.id }]) },
    "would lose its key" => -> { Keeper.create!(shed_id: Shed.last.id) },
    "would be deleted with a child" => -> { Jar.create!(shelf_id: Shelf.last.id) } }.each do |fate, add|
    it "is a conflict if a later row #{fate}, whether it came before the check or after" do
      result = new_shed
      early = plan_undo(result)
      add.call

      expect(early).to include("problems" => [])
      leaving_the_database_as_it_is { expect([plan_undo(result), apply_plan(early)]).to all(be_held_back) }
    end
  end

  it "takes out a child that an update added" do
    expect([take_back(new_shelf), Shelf.count]).to match([have_applied(1), 0])
  end

  it "does not, if the database would delete a later row with it" do
    result = new_shelf
    Jar.create!(shelf_id: Shelf.last.id)

    expect(plan_undo(result)).to be_held_back
  end

  it "does not, if its model would" do
    Shelf.has_many :labels, dependent: :destroy
    result = new_shelf
    Label.create!(shelf_id: Shelf.last.id)

    expect(plan_undo(result)).to be_held_back
  end

  it "leaves a destroy that is no undo to do as the browser's does" do
    Keeper.create!(shed_id: Shed.create!.id)

    expect(apply_plan(plan_changes("destroy", arguments: { resource: "Shed" }, ids: Shed.ids))).to have_applied(1)
  end
end
