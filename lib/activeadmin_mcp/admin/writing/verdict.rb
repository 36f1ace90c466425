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
          @findings = judge(entry, record)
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

        #: (Forms::Entry, untyped) -> Array[untyped]
        def judge(entry, record)
          values = entry.values.select { |field, _| field.slot.stored? }.map do |field, value|
            [entry.path_to(field.name), judge_value(field, value, field.slot.read(record))]
          end
          values + entry.children.select { |group, _| group.link }.flat_map do |group, children|
            Offspring.new(group, record, @log).of(children.values).flat_map { |child, found| judge_child(child, found) }
          end
        end

        #: (Forms::Field, untyped, untyped) -> Symbol
        def judge_value(field, value, now)
          as_before = now == field.stored || (now.blank? && field.stored.blank?)
          return now == field.stored && field.saved? ? :unchanged : :saved if field.holds?(now, value)

          as_before && !respelled?(value, now) ? :unsaved : :altered
        end

        # The app may have put it into the spelling that it had already.
        #: (untyped, untyped) -> bool
        def respelled?(value, now) = [value, now].all?(String) && now.squish.casecmp?(value.squish)

        #: (Forms::Entry, untyped) -> Array[untyped]
        def judge_child(child, record)
          return [[child.path, record ? :unsaved : :saved]] if child.destroys?
          return [[child.path, :unsaved]] unless record

          [*([[child.path, :saved]] unless child.sheet.id), *judge(child, record)]
        end
      end
    end
  end
end
