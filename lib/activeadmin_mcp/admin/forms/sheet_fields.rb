# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The fields that describe_form offers, as the core matches a spreadsheet's columns to them.
      class SheetFields
        # @rbs @fields: Array[Field]
        # @rbs @form: Form

        MOST_FOUND = 100_000
        BY_CONTROL = { checkbox: :boolean, file: :opaque, document: :opaque }.freeze

        #: (Form) -> void
        def initialize(form)
          @form = form
          @fields = Description.offered(form)
        end

        # A cell holds a record's children as JSON.
        #: () -> Array[Hash[Symbol, untyped]]
        def to_core
          @fields.map { |field| describe(field) } +
            @form.groups.reject(&:lock).map { |group| { name: group.param, labels: [group.name], family: :opaque } }
        end

        # The choices that have these texts as their label or value, by field. It must be inside the form's visit.
        #: (Hash[String, Array[String]]) -> Hash[String, Array[Hash[Symbol, untyped]]]
        def look_up(texts)
          @fields.select { |field| texts[field.name].present? }.to_h do |field|
            wanted = texts.fetch(field.name)
            labelled = field.choices.search(wanted, MOST_FOUND)
            [field.name, options(labelled + values_among(wanted, labelled, field.choices))]
          end
        end

        private

        #: (Field) -> Hash[Symbol, untyped]
        def describe(field)
          input = field.input
          { name: field.name, labels: labels(field), family: family(field), multiple: input.multiple? || false,
            secret: field.secret?, **choices(field) }
        end

        #: (Field) -> Array[String]
        def labels(field)
          known = [field.input.label.to_h[:label], field.storage.association&.name,
                   field.rules.model.try(:human_attribute_name, field.name)].compact.map(&:to_s)
          known | known.map { |label| label.scrub.unicode_normalize(:nfd) }
        end

        #: (Field) -> Symbol
        def family(field) = BY_CONTROL.fetch(field.input.kind) { field.family }

        # As describe_form does not search a secret's choices, nothing is looked up for one.
        #: (Field) -> Hash[Symbol, untyped]
        def choices(field)
          list = field.choices or return {}
          list.complete? ? { options: options(list.options) } : { searched: !field.secret? }
        end

        # Only a text that is also a label could be mistaken.
        #: (Array[String], Array[Hash[Symbol, String]], untyped) -> Array[Hash[Symbol, String]]
        def values_among(texts, labelled, list)
          doubtful = texts & labelled.pluck(:label)
          (doubtful - list.missing(doubtful)).map { |value| { value:, label: "" } }
        end

        #: (Array[Hash[Symbol, String]]) -> Array[Hash[Symbol, untyped]]
        def options(all)
          all.map do |option|
            label = option.fetch(:label)
            label.ascii_only? ? option : option.merge(decomposed: label.scrub.unicode_normalize(:nfd))
          end
        end
      end
    end
  end
end
