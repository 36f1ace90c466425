# frozen_string_literal: true

require_relative "traits"

# PARITY_SEED and PARITY_ROUNDS choose the mixes. PARITY_TRAITS, such as "clock,children", narrows them.
RSpec.describe "Writes to generated resources" do
  seed = Integer(ENV.fetch("PARITY_SEED", 1))
  rounds = Integer(ENV.fetch("PARITY_ROUNDS", 8))
  wanted = ENV.fetch("PARITY_TRAITS", "").split(",").map(&:to_sym)
  traits = wanted.empty? ? Parity::TRAITS : Parity::TRAITS.index_by(&:name).fetch_values(*wanted)

  with_tables do
    create_enum :mood, %w[calm keen sour] if connection.adapter_name == "PostgreSQL"
    create_table :things do |t|
      t.string :title
      traits.filter_map(&:columns).reduce({}, :merge).each { |name, (type, options)| t.column name, type, **options.to_h }
      t.timestamps
    end
    create_join_table :skills, :things
    create_table(:requirements) { |t| t.references :thing, :skill }
    create_table(:covers) { |t| [t.references(:thing), t.string(:color, :finish)] }
    create_table(:parts) { |t| [t.references(:thing), t.string(:heading, :remark), t.datetime(:checked_at), t.timestamps] }
  end

  def check_update(mix, edited)
    thing = mix.record
    attributes = mix.edit(edited, thing)
    attributes[:title] = "Renamed" if attributes.empty?
    kept = -> { mix.traits.select(&:kept).to_h { |trait| [trait.name, trait.kept.call(Thing.find(thing.id))] } }
    before = kept.call
    spared = mix.traits.flat_map { |trait| trait.spared.to_a } - attributes.keys.map { |name| "things.#{name}" }

    expect_parity(thing, attributes, spared:)
    expect(kept.call).to eq(before)
  end

  Parity::Mix.deal(traits, rounds:, seed:).each.with_index(1) do |mix, round|
    it "match the browser's in round #{round} of PARITY_SEED=#{seed} PARITY_ROUNDS=#{rounds}: #{mix}", :aggregate_failures do
      %w[Driving Cooking Typing].each { |name| Skill.create!(name:) }
      %w[Cover Part].each { |name| model(name) }
      model("Requirement") { belongs_to :skill }
      mix.define(model("Thing"))
      register { mix.register }

      expect_current_values_to_change_nothing(mix.record(settled: true))
      expect_read_values_to_change_nothing(mix.record(settled: true))
      [[], mix.some(mix.traits, 1), mix.some(mix.traits, 3), mix.traits].each { |edited| check_update(mix, edited) }
      expect_parity(Thing, { title: "New", **mix.edit(mix.some(mix.traits), nil) })
    end
  end
end
