# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The assignment of a saved record's field that the caller did not change. Its writer runs as in a browser's
      # save, and what the trip through the form lost is then put back.
      class UnchangedAssignment
        # @rbs @doubtful: Array[untyped]?
        # @rbs @field: Forms::Field
        # @rbs @filled: Forms::FilledFieldset
        # @rbs @record: untyped
        # @rbs @storage: untyped
        # @rbs @value: Forms::FieldValue

        #: (untyped, Forms::Field, Forms::FilledFieldset) -> void
        def initialize(record, field, filled)
          @record = record
          @field = field
          @filled = filled
          @storage = field.storage
          @value = field.value
        end

        #: (untyped) { (untyped) -> untyped } -> untyped
        def run(value)
          return if Forms::UnchangedFieldParams.new(@field).skip? || stale? || kept_against_default?

          changes = changes_during { yield(value) }
          changes = changes.reject { |column, (old, new)| repair(column, old, new) == old }
          return if changes.empty? || @field.input.kind == :hidden

          @storage.is_a?(Records::FieldStorage::Accessor) ? restore_behind_reader(changes) : doubt(changes, value)
        end

        # A format that nothing has read back, such as "1,200" stored as 1, is damage too.
        #: () -> nil
        def finish
          old, new = @doubtful || (return nil)
          @record[@storage.column] = old if @record[@storage.column] == new
          nil
        end

        private

        # It must not undo what someone else has written since the form was drawn.
        #: () -> bool
        def stale?
          moved = (@storage.names & @record.class.column_names).any? do |column|
            @record.has_attribute?(column) &&
              @record.attribute_in_database(column) != @field.record.attribute_in_database(column)
          end
          moved && @field.input.kind != :hidden && @value.drawn_as_stored?
        end

        # The caller asked for the stored value, where the form suggests another.
        #: () -> bool
        def kept_against_default? = @filled.kept.include?(@field) && !@value.drawn_as_stored? && !@value.formatted?

        #: () { () -> void } -> Hash[String, untyped]
        def changes_during
          own = [@storage.column] if writes_one_column?
          before = changed_among(own).index_with { |column| @record[column].deep_dup }
          yield
          changes = changed_among(own).index_with do |column|
            [before.fetch(column) { @record.attribute_in_database(column) }, @record[column]]
          end
          changes.reject { |_, (old, new)| old == new }
        end

        # A store's key has a generated writer too, and no column of its name.
        #: () -> bool
        def writes_one_column?
          @storage.is_a?(Records::FieldStorage::Column) && @storage.generated? &&
            Records.stock?(@record.class, Records::WRITERS)
        end

        # Active Record's own writer changes only its column, so the others need not be asked.
        #: (Array[String]?) -> Array[String]
        def changed_among(columns)
          return @record.changed & @record.class.column_names unless columns

          columns.select { |column| @record.attribute_changed?(column) }
        end

        # Gives the value with what it lost put back. A validation may want false in place of nil.
        #: (String, untyped, untyped) -> untyped
        def repair(column, old, new)
          return new if new == false && @record.class.validators_on(column).any?

          repaired = Records::LossyChange.undo(old, new)
          @record[column] = repaired unless repaired == new
          repaired
        end

        # The reader gives what it gave before, so its columns have only lost what it does not show.
        #: (Hash[String, [untyped, untyped]]) -> void
        def restore_behind_reader(changes)
          return unless @value.drawn_as_stored? && @storage.read(@record) == @value.stored

          behind = changes.slice(*@storage.columns_read(@field.record))
          behind.each { |column, (old, _)| @record[column] = old } if behind.values.none? { |old, _| old.nil? }
        end

        #: (Hash[String, [untyped, untyped]], untyped) -> void
        def doubt(changes, text)
          old, = change = changes[@storage.column]
          @doubtful = change if old && text.is_a?(String) && text != old && @field.input.kind == :text &&
                                Records::LossyChange.presents?(old, text)
        end
      end
    end
  end
end
