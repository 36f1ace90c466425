# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The assignment of a JSON column from the fields that draw some of its keys. A browser's save would drop the
      # other keys, and turn each value into a string.
      class DocumentAssignment
        # @rbs @filled: Forms::FilledFieldset
        # @rbs @group: Forms::NestedFields
        # @rbs @record: untyped

        #: (untyped, Forms::NestedFields, Forms::FilledFieldset) -> void
        def initialize(record, group, filled)
          @record = record
          @group = group
          @filled = filled
        end

        #: (untyped) { (untyped) -> untyped } -> untyped
        def run(value)
          column = @group.storage.column
          return yield(value) unless column && @record.persisted?

          old = @record[column].deep_dup
          yield(value)
          new = @record[column]
          return unless new.is_a?(Hash) && (old in Hash | nil) && new != old

          @record[column] = Records::LossyChange.undo_keys(old, new, given_keys(@filled).fetch(@group.param, {}))
        end

        private

        #: (Forms::FilledFieldset) -> Hash[String, untyped]
        def given_keys(filled)
          inner = filled.children.to_h { |group, rows| [group.param, group.many? || given_keys(rows.fetch("0"))] }
          filled.values.keys.to_h { |field| [field.name, true] }.merge(inner)
        end
      end
    end
  end
end
