# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What became of each given value, by what the database shows afterwards.
      class Verdict
        # @rbs @findings: Array[[String, Symbol]]
        # @rbs @log: Effects::Log
        # @rbs @readable: untyped
        # @rbs @saved: bool

        # `record` has just been read from the database. The block gives its attributes that the caller may read.
        #: (Forms::Entry, untyped, Effects::Log) { () -> Array[String] } -> void
        def initialize(entry, record, log, &readable)
          @log = log
          @readable = readable
          @saved = log.saved?(record)
          @findings = judge(entry, record)
        end

        # Whether the record was saved, even with nothing to write.
        #: () -> bool
        def saved? = @saved

        # Those that cannot be read back.
        #: () -> Array[String]
        def unread = paths(:unread)

        # Those that are as they were, where to say whether they are as given would confirm a guess.
        #: () -> Array[String]
        def concealed = paths(:concealed)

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
          entry.values.map { |field, value| [entry.path_to(field.name), judge_value(entry, field, value, record)] } +
            entry.children.flat_map { |group, children| judge_group(group, children.values, record) }
        end

        #: (Forms::Group, Array[Forms::Entry], untyped) -> Array[untyped]
        def judge_group(group, children, record)
          return Offspring.new(group, record, @log).of(children).flat_map { |pair| judge_child(*pair) } if group.link

          children.map { |child| [child.path, group.slot.stored? ? judge_document(group, child, record) : :unread] }
        end

        #: (Forms::Group, Forms::Entry, untyped) -> Symbol
        def judge_document(group, child, record)
          now = group.slot.read(record)
          held = now.is_a?(Hash) && child.values.all? { |field, value| field.holds?(now[field.name], value) }
          return held ? :saved : :altered if now != group.stored_value

          held ? :unchanged : :unsaved
        end

        #: (Forms::Entry, Forms::Field, untyped, untyped) -> Symbol
        def judge_value(entry, field, value, record)
          return :unread unless field.slot.stored?

          now = field.slot.read(record)
          unmoved = field.saved? && now == field.stored
          return :concealed if unmoved && conceal?(entry, field)
          return unmoved ? :unchanged : :saved if field.holds?(now, value)

          left_out?(field.stored, value, now) ? :unsaved : :altered
        end

        #: (Forms::Entry, Forms::Field) -> bool
        def conceal?(entry, field)
          return field.secret? unless entry.path.empty? && field.slot.is_a?(Records::Slots::Column)

          !field.known? && @readable.call.exclude?(field.slot.name)
        end

        # A save may have put it into the spelling that it had already.
        #: (untyped, untyped, untyped) -> bool
        def left_out?(before, value, now)
          return false if @saved && [value, now].all?(String) && now.squish.casecmp?(value.squish)

          now == before || (now.blank? && before.blank?)
        end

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
