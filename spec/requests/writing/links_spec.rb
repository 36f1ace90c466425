# frozen_string_literal: true

RSpec.describe "Writing a list of ids" do
  with_tables do
    create_table(:crews) { |t| t.string :name }
    create_join_table :crews, :skills
  end

  let!(:skills) { Array.new(10) { |number| Skill.create!(name: "Skill #{number}") } }
  let(:ids) { skills.map(&:id) }
  let(:crew) { Crew.create!(name: "Red", skills: skills.first(2)) }

  before { model("Crew") { [has_and_belongs_to_many(:skills), validates(:name, presence: true)] } }

  def on_crews(&options)
    register_on(Crew) do
      permit_params :name, skill_ids: []
      form { |f| f.inputs { [f.input(:name), f.input(:skills, **options.call(f.object))] } }
    end
  end

  def linked = crew.reload.skill_ids.sort

  context "with checkboxes" do
    before { on_crews { { as: :check_boxes } } }

    it "reports what was added and removed on the owner" do
      result = expect_parity(crew, { skill_ids: [ids[2]] })

      expect(result).to include("updated" => %w[skill_ids], "changes" => { "skill_ids" => [ids.first(2), [ids[2]]] })
      expect(result.to_json).to exclude("HABTM")
    end

    it "adds and removes" do
      expect(edit(crew, skill_ids: { add: [ids[2], ids[1]], remove: [ids[0]] })).to include("updated" => %w[skill_ids])
      expect(linked).to eq(ids[1, 2])
      expect(edit(crew, skill_ids: { "Add" => "skill 5" })).to include("changes" => { "skill_ids" => [ids[1, 2], ids.values_at(1, 2, 5)] })
    end

    it "changes nothing to add what is there, or remove what is not" do
      crew
      result = leaving_the_database_as_it_is { edit(crew, skill_ids: { add: [ids[0]], remove: [ids[4]] }) }

      expect(result).to include("updated" => [], "changes" => {})
    end

    it "refuses an edit that is unclear, or names no choice" do
      { { add: [ids[2]], remove: [ids[2]] } => /both/, { append: [ids[2]] } => /"add"/,
        { add: [999_999] } => /choices/ }.each do |skill_ids, problem|
        expect(edit(crew, skill_ids:)).to be_refused_for(problem)
      end
      expect(linked).to eq(ids.first(2))
    end

    it "changes no link when a validation fails" do
      crew

      expect(leaving_the_database_as_it_is { edit(crew, skill_ids: [], name: "") }).to fail_with(:validation_failed, /Nothing was saved/)
      expect([edit(crew, skill_ids: [], name: "Blue"), linked]).to match([include("updated" => match_array(%w[name skill_ids])), []])
    end

    it "names a list that a callback changed" do
      Crew.after_update { skills.clear }

      expect(edit(crew, name: "Blue")).to include("also_changed" => %w[skill_ids], "changes" => include("skill_ids" => [ids.first(2), []]))
    end
  end

  context "with a fetched list that draws 5 of its 8 links" do
    let(:crew) { Crew.create!(name: "Red", skills: skills.first(8)) }

    before do
      on_crews do |one|
        { collection: one.skills.first(5), input_html: { data: { url: "/skills", selected_value: one.skill_ids.join(",") } } }
      end
    end

    it "gives them all as current, and adds one to them" do
      current = fields("Crew", id: crew.id).dig("skill_ids", "current")

      expect(edit(crew, skill_ids: current + [ids[8]])).to include("changes" => { "skill_ids" => [ids.first(8), ids.first(9)] })
      expect(linked).to eq(ids.first(9))
    end

    it "keeps them all through an unrelated edit" do
      expect([edit(crew, name: "Blue"), linked]).to match([include("changes" => { "name" => %w[Red Blue] }), ids.first(8)])
    end
  end
end
