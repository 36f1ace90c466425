# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The options of a select, a radio group or a set of checkboxes.
      class Choices
        # @rbs @all: Array[Hash[Symbol, String]]?
        # @rbs @controls: Array[untyped]

        # A longer list is not drawn whole, and so cannot bind.
        MOST = 1000
        # How the widgets that fetch or accept further options are set up.
        REMOTE = /\Adata-(?:.*[-_])?(?:url|ajax|remote|source|tags)(?:[-_]|\z)/

        # What a select sends. With nothing marked, a browser picks the first option.
        #: (untyped) -> Array[String]
        def self.selected(select)
          marked = select.xpath("descendant::*/@selected/parent::option").to_a
          unless select.key?("multiple")
            marked = [marked.last || select.at_xpath("(.//option[not(@disabled)])[1]")].compact
          end
          marked.reject { |option| option.key?("disabled") }.map { |option| option["value"] || option.text.squish }
        end

        #: (Array[untyped]) -> void
        def initialize(controls)
          @controls = controls
        end

        # A remote list holds only the current value.
        #: () -> Array[Hash[Symbol, String]]
        def options = remote? ? [] : all.reject { |option| option.fetch(:value).empty? }.first(MOST)

        #: () -> bool
        def cut? = all.count { |option| !option.fetch(:value).empty? } > MOST

        #: () -> bool
        def binding? = options.any? && !cut?

        #: () -> bool
        def blank_offered? = !binding? || all.any? { |option| option.fetch(:value).empty? }

        private

        #: () -> bool
        def remote?
          settings = @controls.first(1).flat_map(&:attribute_nodes).select { |one| one.name.start_with?("data-") }
          settings.any? { |one| (REMOTE.match?(one.name) && one.value != "false") || one.value.include?("ajax") }
        end

        #: () -> Array[Hash[Symbol, String]]
        def all = @all ||= @controls.flat_map { |control| control.name == "select" ? within(control) : button(control) }

        #: (untyped) -> Array[Hash[Symbol, String]]
        def within(select)
          select.xpath(".//option[not(@disabled or parent::optgroup[@disabled])]").first(MOST + 2).map do |option|
            label = option.text.squish
            { value: option["value"] || label, label: }
          end
        end

        #: (untyped) -> Array[Hash[Symbol, String]]
        def button(control)
          value = control["value"] || "on"
          control.key?("disabled") ? [] : [{ value:, label: Caption.new(control).own_label || value }]
        end
      end
    end
  end
end
