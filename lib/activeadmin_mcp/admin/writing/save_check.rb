# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What became of each given value, by what the database shows afterwards.
      class SaveCheck
        # @rbs @findings: Array[[String, Symbol]]
        # @rbs @log: Effects::Log
        # @rbs @redrawn: RedrawnForm
        # @rbs @saved: bool
        # @rbs @values: ValueCheck

        # `record` has just been read from the database. The block gives its attributes that the caller may read.
        #: (Forms::FilledForm, untyped, Effects::Log, RedrawnForm) { () -> Array[String] } -> void
        def initialize(filled, record, log, redrawn, &)
          @log = log
          @redrawn = redrawn
          @saved = log.saved?(record)
          @values = ValueCheck.new(redrawn, saved: @saved, &)
          @findings = judge(filled.inside, record, []) + filled.outside.names.map { |name| [name, :unread] }
        end

        # Whether the record was saved, even with nothing to write.
        #: () -> bool
        def saved? = @saved

        # :saved and :altered values were taken, and :unsaved ones were not. An :unchanged one was already as given.
        # An :unread one cannot be read back. A :concealed one is as it was, and to say more would confirm a guess.
        #: (*Symbol) -> Array[String]
        def paths(*kinds) = @findings.select { |_, found| kinds.include?(found) }.map(&:first)

        # The given names under which something was seen to be taken.
        #: () -> Array[String]
        def taken = paths(:saved, :altered).map { |path| path[/\A[^.\[]+/].to_s }.uniq

        private

        # `steps` lead to the record in the redrawn form.
        #: (Forms::FilledFieldset, untyped, Array[String]) -> Array[untyped]
        def judge(filled, record, steps)
          given = filled.values.to_h { |field, value| [field, @values.judge(field, value, record, steps)] }
          resent = filled.resent.index_with { |field| @values.moved?(field, record) ? :saved : :unchanged }
          given.merge(resent).map { |field, kind| [filled.path_to(field.name), kind] } +
            filled.children.flat_map { |group, children| judge_group(group, children.values, record, steps) }
        end

        #: (Forms::NestedFields, Array[Forms::FilledFieldset], untyped, Array[String]) -> Array[untyped]
        def judge_group(group, children, record, steps)
          return children.map { |child| [child.path, judge_document(group, child, record, steps)] } unless group.link

          NestedRecordMatcher.new(group, record, @log).of(children).flat_map do |child, found|
            judge_child(child, found, [*steps, group.param, found&.id.to_s])
          end
        end

        #: (Forms::NestedFields, Forms::FilledFieldset, untyped, Array[String]) -> Symbol
        def judge_document(group, child, record, steps)
          now = group.storage.read(record)
          return :unread unless group.storage.column || now.is_a?(Hash)

          # The form may draw it in another unit than it is read in, or draw a default for a key that is not stored.
          held = holds?(child, now) || holds?(child, @redrawn.at([*steps, group.param]))
          return held ? :unchanged : :unsaved if now == group.stored_value

          held ? :saved : :altered
        end

        #: (Forms::FilledFieldset, untyped) -> bool
        def holds?(filled, document)
          document.is_a?(Hash) &&
            filled.values.all? { |field, value| ValueCheck.holds?(field, document[field.name], value) } &&
            filled.children.all? { |group, rows| group.many? || holds?(rows.fetch("0"), document[group.param]) }
        end

        #: (Forms::FilledFieldset, untyped, Array[String]) -> Array[untyped]
        def judge_child(child, record, steps)
          return [[child.path, record ? :unsaved : :saved]] if child.destroys?
          return [[child.path, :unsaved]] unless record

          [*([[child.path, :saved]] unless child.fieldset.id), *judge(child, record, steps)]
        end
      end
    end
  end
end
