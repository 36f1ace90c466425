# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What became of each given value, by what the database shows afterwards.
      class Verdict
        # @rbs @findings: Array[[String, Symbol]]
        # @rbs @log: Effects::Log

        # `record` has just been read from the database.
        #: (Forms::Entry, untyped, Effects::Log) -> void
        def initialize(entry, record, log)
          @log = log
          @findings = judge(entry, record, "")
        end

        # The values that are as they were, though others were given.
        #: () -> Array[String]
        def unsaved = paths(:unsaved)

        # Those that the app stored in another form.
        #: () -> Array[String]
        def altered = paths(:altered)

        # Those that were already as given.
        #: () -> Array[String]
        def unchanged = paths(:unchanged)

        # Whether any value that can be read back was taken.
        #: () -> bool
        def taken? = paths(:saved).any? || altered.any?

        # Whether all that was given under a name went unsaved.
        #: (String) -> bool
        def lost?(name) = @findings.select { |path, _| path[/\A[^.\[]+/] == name }.map(&:last).uniq == [:unsaved]

        private

        #: (Symbol) -> Array[String]
        def paths(kind) = @findings.select { |_, found| found == kind }.map(&:first)

        #: (Forms::Entry, untyped, String) -> Array[[String, Symbol]]
        def judge(entry, record, prefix)
          stored = entry.values.select { |field, _| field.slot.stored? }
          stored.map { |field, value| ["#{prefix}#{field.name}", judge_value(field, value, field.slot.read(record))] } +
            entry.flat_map_children(prefix) do |child, group, _, path|
              group.link ? judge_child(child, find(child, group, entry, record), path) : []
            end
        end

        #: (Forms::Field, untyped, untyped) -> Symbol
        def judge_value(field, given, now)
          value = field.input.kind == :checkbox && field.slot.type == :string ? Forms::Wire.params(field, given).values.first : given
          same_as_before = now == field.stored
          return same_as_before && field.saved? ? :unchanged : :saved if field.slot.match?(now, value)
          return :altered unless same_as_before || (now.blank? && field.stored.blank?)

          # The app has put it into the spelling that it had already.
          now.is_a?(String) && value.is_a?(String) && now.squish.casecmp?(value.squish) ? :altered : :unsaved
        end

        #: (Forms::Entry, untyped, String) -> Array[[String, Symbol]]
        def judge_child(child, record, path)
          return [[path, record ? :unsaved : :saved]] if child.destroys?
          return [[path, :unsaved]] unless record

          [*([[path, :saved]] unless child.sheet.id), *judge(child, record, "#{path}.")]
        end

        # Nil if it is not there.
        #: (Forms::Entry, Forms::Group, Forms::Entry, untyped) -> untyped
        def find(child, group, parent, owner)
          present = (@present ||= {})[[group, owner]] ||= Array.wrap(owner.public_send(group.name)).index_by { |one| one.id.to_s }
          id = child.sheet.id
          return present.fetch(id) { child.sheet.record&.then { |old| Records::Stored.copy(old) unless child.destroys? } } if id

          (@matches ||= {})[[group, owner]] ||= match(parent.children.fetch(group).values.reject { |one| one.sheet.id }, created(group, present))
          @matches[[group, owner]][child]
        end

        # In the order of their saving, which is that of the params.
        #: (Forms::Group, Hash[String, untyped]) -> Array[untyped]
        def created(group, present)
          return present.values unless group.many?

          made = @log.changes.select { |change| change.kind == :created && change.record.is_a?(group.link.klass) }
          made.filter_map { |change| present[change.record.id.to_s] }
        end

        # Where the app skipped some or added its own, each goes to a record that has its values, if one does.
        #: (Array[Forms::Entry], Array[untyped]) -> Hash[Forms::Entry, untyped]
        def match(entries, records)
          return entries.zip(records).to_h if entries.size == records.size

          exact = entries.index_with do |entry|
            records.delete(records.find { |record| entry.values.all? { |field, value| !field.slot.stored? || field.slot.match?(field.slot.read(record), value) } })
          end
          exact.transform_values { |record| record || records.shift }
        end
      end
    end
  end
end
