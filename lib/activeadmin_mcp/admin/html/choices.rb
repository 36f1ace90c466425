# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The options of a select, a radio group or a set of checkboxes that is drawn whole.
      class Choices
        # @rbs @all: Array[Hash[Symbol, String]]

        FIND_IT = "describe_form finds a choice's value by its label, with field and search."

        # What a select sends. With nothing marked, a browser picks the first option.
        #: (untyped) -> Array[String]
        def self.selected(select)
          marked = select.xpath("descendant::*/@selected/parent::option").to_a
          unless select.key?("multiple")
            marked = [marked.last || select.at_xpath("(.//option[not(@disabled)])[1]")].compact
          end
          marked.reject { |option| option.key?("disabled") }.map { |option| option["value"] || option.text.squish }
        end

        # One whose collection has `failed` offers nothing, not even its blank.
        #: (Array[untyped], failed: bool) -> Choices
        def self.drawn_in(controls, failed:)
          return new([]) if failed

          new(controls.flat_map { |control| control.name == "select" ? within(control) : button(control) })
        end

        #: (untyped) -> Array[Hash[Symbol, String]]
        def self.within(select)
          select.xpath(".//option[not(@disabled or parent::optgroup[@disabled])]").map do |option|
            label = option.text.squish
            { value: option["value"] || label, label: }
          end
        end

        #: (untyped) -> Array[Hash[Symbol, String]]
        def self.button(control)
          value = control["value"] || "on"
          control.key?("disabled") ? [] : [{ value:, label: InputLabel.new(control).own_label || value }]
        end

        private_class_method :button

        #: (Array[Hash[Symbol, String]]) -> void
        def initialize(all)
          @all = all
        end

        # Whether `options` are all there are.
        #: () -> bool
        def complete? = true

        #: () -> Array[Hash[Symbol, String]]
        def options = @all.reject { |option| option.fetch(:value).empty? }

        #: () -> bool
        def blank_offered? = @all.any? { |option| option.fetch(:value).empty? }

        #: (String, Integer) -> Array[Hash[Symbol, String]]
        def search(text, most) = LabelSearch.new(text).among(options, nil, most, &:itself)
      end
    end
  end
end
