# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # Finds the stored record for each child that a write named.
      class NestedRecordMatcher
        # @rbs @group: Forms::NestedFields
        # @rbs @log: Effects::Log
        # @rbs @owner: untyped
        # @rbs @present: Hash[String, untyped]

        # `owner` has just been read from the database.
        #: (Forms::NestedFields, untyped, Effects::Log) -> void
        def initialize(group, owner, log)
          @group = group
          @log = log
          @owner = owner
          @present = Array.wrap(owner.public_send(group.name)).index_by { |child| child.id.to_s }
        end

        # Nil for one that is not there.
        #: (Array[Forms::FilledFieldset]) -> Hash[Forms::FilledFieldset, untyped]
        def of(entries)
          saved, added = entries.partition { |entry| entry.fieldset.id }
          saved.to_h { |entry| [entry, find(entry)] }.merge(match(added, created))
        end

        private

        # A change may have taken it out of the association's scope.
        #: (Forms::FilledFieldset) -> untyped
        def find(entry)
          before = entry.fieldset.record
          @present[entry.fieldset.id.to_s] || (Records::Stored.copy(before) if before && !entry.destroys?)
        end

        # In the order of their saving, which is that of the params.
        #: () -> Array[untyped]
        def created
          return @present.values unless @group.many?

          made = @log.created(@group.link.klass)
          made.filter_map { |record| @present[record.id.to_s] || (Records::Stored.copy(record) if own?(record)) }
        end

        # Though the association's scope leaves it out.
        #: (untyped) -> bool
        def own?(record)
          link = @group.link
          !link.through_reflection? && record.try(link.foreign_key) == @owner[link.active_record_primary_key]
        end

        # Where the app skipped some or added its own, each goes first to a record that has its values.
        #: (Array[Forms::FilledFieldset], Array[untyped]) -> Hash[Forms::FilledFieldset, untyped]
        def match(entries, records)
          return entries.zip(records).to_h if entries.size == records.size

          exact = entries.to_h { |entry| [entry, records.delete(records.find { |record| alike?(entry, record) })] }
          exact.transform_values { |record| record || records.shift }
        end

        #: (Forms::FilledFieldset, untyped) -> bool
        def alike?(entry, record)
          entry.values.all? do |field, value|
            !field.storage.column || !field.direct? || ValueCheck.holds?(field, field.storage.read(record), value)
          end
        end
      end
    end
  end
end
