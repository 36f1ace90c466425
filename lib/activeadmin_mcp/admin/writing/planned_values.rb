# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What saving a filled form would write, as {name => [from, to]}.
      class PlannedValues
        # @rbs @filled: Forms::FilledForm

        FILTERED = History::ReadableChange::FILTERED

        #: (Forms::FilledForm) -> void
        def initialize(filled)
          @filled = filled
        end

        #: () -> Hash[String, untyped]
        def to_h
          inside = @filled.inside
          outside = @filled.outside
          pairs(inside).merge(defaults(inside).transform_values { |value| [nil, value] }, children(inside),
                              pairs(outside), children(outside).slice(*outside.names))
        end

        private

        #: (Forms::FilledFieldset) -> Hash[String, untyped]
        def pairs(part) = part.values.to_h { |field, value| [field.name, [current(field), given(field, value)]] }

        # What a new record's form sends by itself, as far as that may be told.
        #: (Forms::FilledFieldset) -> Hash[String, untyped]
        def defaults(part)
          return {} if part.fieldset.saved?

          sent = (part.fieldset.fields - part.values.keys).select { |field| saves_default?(field) }
          sent.to_h { |field| [field.name, Forms::FieldDescription.new(field).value[:default]] }.compact
        end

        #: (Forms::Field) -> bool
        def saves_default?(field)
          storage = field.storage
          field.name != "_destroy" && field.input.rendered.any? && storage.assignable? &&
            (!storage.needs_permit? || field.rules.permits?(field.name))
        end

        # The named rows, and any that a new record's form draws with values in them.
        #: (Forms::FilledFieldset) -> Hash[String, Array[untyped]]
        def children(part)
          (part.fieldset.saved? ? part.children : part.rows).filter_map do |group, rows|
            named = part.children[group]
            shown = rows.select { |index, row| named&.key?(index) || (group.told? && child(row, 1).any?) }
            [group.param, children_pair(group, shown.values)] if named || shown.any?
          end.to_h
        end

        #: (Forms::Field) -> untyped
        def current(field)
          return unless field.saved?
          return if field.value.stored? && field.value.stored.nil? && field.storage.column && field.told?

          field.told? ? Forms::FieldDescription.new(field).value[:current] : FILTERED
        end

        # A list that was added to has its stored items too.
        #: (Forms::Field, untyped) -> untyped
        def given(field, value)
          return Array.wrap(value).map(&:filename).join(", ") if field.input.kind == :file
          return FILTERED if field.secret? || (field.input.multiple? && !field.told?)

          value.is_a?(String) || value.is_a?(Array) ? Forms::FieldDescription.new(field).typed(value) : value
        end

        #: (Forms::NestedFields, Array[Forms::FilledFieldset]) -> Array[untyped]
        def children_pair(group, rows)
          from = rows.select { |row| row.fieldset.saved? }.map { |row| child(row, 0) }
          [from, rows.map { |row| child(row, 1) }].map { |side| group.many? ? side : side.first }
        end

        # `side` is 0 for the values that it has, and 1 for those that it would have.
        #: (Forms::FilledFieldset, Integer) -> Hash[String, untyped]
        def child(row, side)
          fields = row.values.to_h { |field, value| [field.name, side.zero? ? current(field) : given(field, value)] }
          fields = Forms::Description.values(row.fieldset) if side.zero? && row.destroys?
          inner = children(row).transform_values { |pair| pair[side] }
          { "id" => row.fieldset.id }.compact.merge(fields, defaults(row), inner)
        end
      end
    end
  end
end
