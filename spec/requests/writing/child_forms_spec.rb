# frozen_string_literal: true

RSpec.describe "Writing the children of ordinary forms" do
  with_tables do
    create_table(:recipes) { |t| t.string :name }
    create_table(:steps) { |t| [t.references(:recipe), t.string(:text), t.string(:kind), t.string(:remark), t.integer(:position)] }
  end

  before do
    model("Step")
    model("Recipe") { [has_many(:steps, -> { order(:position) }), accepts_nested_attributes_for(:steps, allow_destroy: true)] }
  end

  let(:recipe) do
    Recipe.create!(steps_attributes: [{ text: "Chop", kind: "cold", position: 0 }, { text: "Fry", kind: "hot", position: 1 }])
  end
  let(:chop) { recipe.steps.first }
  let(:fry) { recipe.steps.last }

  def on_recipes(**settings, &inputs)
    register_on(Recipe) do
      mcp(**settings) if settings.any?
      permit_params :name, steps_attributes: %i[id text kind remark position _destroy]
      form { |f| f.inputs { [f.input(:name), inputs.call(f)] } }
    end
  end

  it "reorders a sortable list" do
    on_recipes { |f| f.has_many(:steps, sortable: :position) { |step| step.input :text } }
    result = edit(recipe, steps_attributes: [{ id: chop.id, position: 1 }, { id: fry.id, position: 0 }])

    expect([result, recipe.steps.reload.pluck(:text)]).to match([include("updated" => %w[steps_attributes]), %w[Fry Chop]])
  end

  it "takes a child's field by its path in writable:, which the refusal names" do
    inputs = ->(f) { f.has_many(:steps) { |step| [step.input(:text), step.input(:kind, as: :hidden)] } }
    change = { steps_attributes: [{ id: chop.id, kind: "warm", remark: "Fine" }] }
    on_recipes(&inputs)
    expect(leaving_the_database_as_it_is { edit(recipe, **change) })
      .to be_refused_for(/hidden.*writable: %w\[steps.kind\]/, /not a field.*writable: %w\[steps.remark\]/)

    on_recipes(writable: %w[steps.kind steps.remark], &inputs)
    expect([edit(recipe, **change), chop.reload]).to match([exclude("code"), have_attributes(kind: "warm", remark: "Fine")])
  end

  it "writes the children of two groups over one association" do
    on_recipes do |f|
      { "cold" => :text, "hot" => :remark }.each do |kind, name|
        f.has_many(:steps, for: [:steps, f.object.steps.select { |step| step.kind == kind }]) do |step|
          [step.input(:kind, as: :hidden, input_html: { value: kind }), step.input(name)]
        end
      end
    end
    result = edit(recipe, steps_attributes: [{ id: chop.id, text: "Dice" }, { id: fry.id, remark: "Gently" }, { remark: "Then rest" }])

    expect(result).to include("updated" => %w[steps_attributes])
    expect(Step.order(:id).pluck(:kind, :text, :remark)).to eq([["cold", "Dice", nil], %w[hot Fry Gently], ["hot", nil, "Then rest"]])
  end

  describe "changes" do
    before { on_recipes(destroy: %i[steps]) { |f| f.has_many(:steps, allow_destroy: true) { |step| step.input :text } } }

    it "has each child that changed, with the fields that differ" do
      ids = [chop.id, fry.id]
      result = edit(recipe, steps_attributes: [{ id: ids[0], text: "Dice" }, { id: ids[1], _destroy: true }, { text: "Boil" }])

      from = [{ "id" => ids[0], "text" => "Chop" }, { "id" => ids[1], "text" => "Fry" }]
      to = [{ "id" => ids[0], "text" => "Dice" }, { "id" => Step.maximum(:id), "text" => "Boil" }]
      expect(result["changes"]).to eq("steps_attributes" => [from, to])
      expect(result).to exclude("also_changed")
    end

    it "names children that a callback changed" do
      id = chop.id
      Recipe.after_update { Step.where(id:).update_all(text: "Slice") }
      result = edit(recipe, name: "Soup")

      expect(result).to include("also_changed" => %w[steps_attributes])
      expect(result.dig("changes", "steps_attributes")).to eq([[{ "id" => id, "text" => "Chop" }], [{ "id" => id, "text" => "Slice" }]])
    end
  end
end
