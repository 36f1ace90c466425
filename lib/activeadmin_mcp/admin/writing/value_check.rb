# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What became of one field's given value. The kinds of answer are SaveCheck's.
      class ValueCheck
        # @rbs @readable: untyped
        # @rbs @redrawn: RedrawnForm
        # @rbs @saved: bool

        # Whether a value that was read back is the one that was entered. A checkbox may store its own text.
        #: (Forms::Field, untyped, untyped) -> bool
        def self.holds?(field, now, entered)
          return true if field.storage.match?(now, entered)
          return Records::LossyChange.same?(now, entered) if field.value.ticked_list?(now)

          field.input.kind == :checkbox && field.storage.match?(now, Forms::FieldParams.of(field, entered)[field.name])
        end

        #: (RedrawnForm, saved: bool) { () -> Array[String] } -> void
        def initialize(redrawn, saved:, &readable)
          @redrawn = redrawn
          @saved = saved
          @readable = readable
        end

        #: (Forms::Field, untyped, untyped, Array[String]) -> Symbol
        def judge(field, value, record, steps)
          judge_drawn(field, value, record, steps) || judge_stored(field, value, record, steps)
        end

        #: (Forms::Field, untyped) -> bool
        def moved?(field, record) = field.storage.read(record) != field.value.stored

        private

        # Nil unless the form alone shows that the value has moved.
        #: (Forms::Field, untyped, untyped, Array[String]) -> Symbol?
        def judge_drawn(field, value, record, steps)
          drawn = @redrawn.at(steps) if field.value.only_drawn? && !moved?(field, record)
          return if drawn.nil? || Records::LossyChange.same?(drawn[field.name], field.input.value)

          Records::LossyChange.same?(drawn[field.name], value) ? :saved : :altered
        end

        #: (Forms::Field, untyped, untyped, Array[String]) -> Symbol
        def judge_stored(field, value, record, steps)
          return :unread unless readable_back?(field, record)
          return judge_files(field, value, record) if field.input.kind == :file

          unmoved = field.saved? && !moved?(field, record)
          return :concealed if unmoved && conceal?(field, steps)
          return unmoved ? :unchanged : :saved if held?(field, value, record, steps)

          judge_other(field, value, field.storage.read(record))
        end

        # An uploader of some gem's may have no way to read its file.
        #: (untyped, moved: bool) -> bool
        def unreadable_file?(storage, moved:)
          !storage.is_a?(Records::FieldStorage::Attachment) && (moved || !storage.column)
        end

        # A reader that looks at no column gives only what was assigned, and a fresh copy has none of that.
        #: (Forms::Field, untyped) -> bool
        def readable_back?(field, record)
          storage = field.storage
          storage.stored? && (!storage.is_a?(Records::FieldStorage::Accessor) || !storage.column.nil? ||
                              storage.is_a?(Records::FieldStorage::StoreKey) || storage.columns_read(record).any?)
        end

        #: (Forms::Field, untyped, untyped, Array[String]) -> boolish
        def held?(field, value, record, steps)
          as_read = ValueCheck.holds?(field, field.storage.read(record), value)
          return as_read if field.direct? || (as_read && !field.value.formatted?) || !field.told?

          drawn = @redrawn.at(steps) or return as_read
          Records::LossyChange.same?(drawn[field.name], value)
        end

        # A reader that gives what it gave before may simply not show what its writer did.
        #: (Forms::Field, untyped, untyped) -> Symbol
        def judge_other(field, value, now)
          before = field.value.stored
          return :altered if @saved && [value, now].all?(String) && now.squish.casecmp?(value.squish)
          return :altered unless now == before || (now.blank? && before.blank?)

          field.storage.instance_of?(Records::FieldStorage::Accessor) && !field.storage.column ? :unread : :unsaved
        end

        # The form or the app may add to the files, and not replace them.
        #: (Forms::Field, untyped, untyped) -> Symbol
        def judge_files(field, files, record)
          given = Array.wrap(files).map(&:digest)
          now = field.storage.digests(record)
          moved = now != field.value.digests || moved?(field, record)
          return moved ? :saved : :unchanged if given.empty? ? now.empty? : (given - now).empty?
          return :unread if now.empty? && unreadable_file?(field.storage, moved:)

          moved ? :altered : :unsaved
        end

        #: (Forms::Field, Array[String]) -> bool
        def conceal?(field, steps)
          column = field.storage.column
          return field.secret? unless steps.empty? && column

          !field.value.known? && !(field.value.formatted? && field.told?) && @readable.call.exclude?(column)
        end
      end
    end
  end
end
