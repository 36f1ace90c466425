# frozen_string_literal: true

module Parity
  # One thing that real models and forms do.
  #
  # model::   Ruby source, so that it can seem to come from the app or from a gem
  # start::   the attributes of a saved record; `settled` is what its callbacks would make of them
  # edit::    what someone changes, given the record or nil; nil if there is nothing to type
  # spared::  what the browser ruins unless the trait is edited
  # kept::    what must be the same after any update
  Trait = Struct.new(:name, :columns, :model, :declare, :admin, :permit, :form, :start, :settled, :edit, :spared, :kept,
                     keyword_init: true)

  # The resource Thing, made of some traits.
  class Mix
    ORIGINS = %i[app included_gem prepended_gem].freeze

    attr_reader :traits

    # Deals the traits out like cards, so that a few rounds meet them all.
    def self.deal(traits, rounds:, seed:, size: 5)
      random = Random.new(seed)
      hands = Array.new(rounds) { traits.shuffle(random:) }.flat_map { |deck| deck.each_slice(size).to_a }
      hands.first(rounds).map { |hand| new(hand, random.rand(2**32)) }
    end

    def initialize(traits, seed)
      @traits = traits
      @random = Random.new(seed)
      @origins = traits.select(&:model).to_h { |trait| [trait.name, pick(*ORIGINS)] }
    end

    def to_s = traits.map { |trait| [trait.name, @origins[trait.name]].compact.join(" from ") }.join(", ")

    def pick(*values) = values.sample(random: @random)

    def some(values, count = @random.rand(0..values.size)) = values & values.sample(count, random: @random)

    def word = "#{pick("Oak", "Élan", "R&D", "a <b>", "50%")} #{number}"

    def number = @random.rand(100..999)

    def define(model)
      traits.each do |trait|
        model.class_eval(&trait.declare) if trait.declare
        add_methods(model, trait) if trait.model
      end
    end

    def register
      all = traits
      ActiveAdmin.register(Thing) do
        mcp destroy: true
        permit_params :title, *all.flat_map(&:permit)
        all.filter_map(&:admin).each { |code| instance_exec(&code) }
        form { |f| f.inputs { [f.input(:title), all.each { |trait| instance_exec(f, &trait.form) }] } && f.actions }
      end
    end

    # Columns are written last and directly, since callbacks and writers are what is on trial.
    def record(settled: false)
      values = traits.flat_map { |trait| [instance_exec(&trait.start), (trait.settled if settled)] }.compact.reduce(:merge)
      columns, others = values.partition { |name, _| Thing.column_names.include?(name.to_s) }.map(&:to_h)
      id = Thing.create!(title: word, **others).id
      Thing.where(id:).update_all(columns) if columns.any?
      Thing.find(id)
    end

    def edit(edited, record) = edited.filter_map { |trait| instance_exec(record, &trait.edit) }.reduce({}, :merge)

    private

    def add_methods(model, trait)
      origin = @origins.fetch(trait.name)
      return model.class_eval(trait.model, Rails.root.join("app/models/thing.rb").to_s) if origin == :app

      methods = Module.new.tap { |mod| mod.module_eval(trait.model, File.join(Gem.dir, "gems/things-1.0.0/lib/things.rb")) }
      origin == :included_gem ? model.include(methods) : model.prepend(methods)
    end
  end
end
