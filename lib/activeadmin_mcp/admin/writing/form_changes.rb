# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # How a form's fields, lists and children differ after a save, as far as the form shows them.
      class FormChanges
        # @rbs @children: Hash[Forms::NestedFields, Hash[String, untyped]]
        # @rbs @documents: Array[Forms::NestedFields]
        # @rbs @drawn: Hash[String, untyped]
        # @rbs @fields: Array[Forms::Field]
        # @rbs @filled: Forms::FilledFieldset

        # The form does not show which file it has.
        FILE = "[FILE]"

        # Notes what is there before the save, from inside the form's visit.
        #: (Forms::FilledFieldset) -> void
        def initialize(filled)
          @filled = filled
          fieldset = filled.fieldset
          @fields = fieldset.fields.select { |field| (field.value.stored? || by_form?(field)) && !field.secret? }
          @fields.each { |field| field.value.stored }
          @drawn = RedrawnForm.values_of(fieldset)
          @documents = fieldset.groups.select(&:document?).each(&:stored_value)
          groups = fieldset.groups.select { |group| group.link && @drawn.key?(group.param) }
          @children = groups.index_with { |group| Records::ChildDigests.of(fieldset.record, group.name) }
        end

        # Gives {name => [from, to]}, and the params of the children that changed in ways that were not asked for.
        #: (untyped, RedrawnForm) -> [Hash[String, untyped], Array[String]]
        def after(record, redrawn)
          fields = @fields.to_h { |field| [field.name, field_change(field, record, redrawn)] }
          children = @children.to_h { |group, before| [group, child_changes(group, before, record, redrawn)] }
          unasked = children.select { |group, changes| changes.beyond?(@filled.children[group].to_h.values) }
          pairs = children.to_h { |group, changes| [group.param, changes.pair] }
          documents = @documents.to_h { |group| [group.param, document_change(group, record, redrawn)] }
          [fields.merge(pairs, documents).compact, unasked.keys.map(&:param)]
        end

        private

        # Only a given one, since a default that the form draws may move by itself, as the time does.
        #: (Forms::Field) -> boolish
        def by_form?(field) = @filled.values.key?(field) && field.value.only_drawn?

        #: (Forms::NestedFields, Hash[String, untyped], untyped, RedrawnForm) -> ChildChanges
        def child_changes(group, before, record, redrawn)
          after = Records::ChildDigests.of(record, group.name)
          ids = (before.keys | after.keys).reject { |id| before[id] == after[id] }
          # Without a form to show them, children are known only by their ids.
          now = (redrawn.at([group.param]) || after.transform_values { {} } if ids.any?)
          added = @filled.children.key?(group) ? after.keys - before.keys : [] #: Array[String]
          rows = now.to_h.slice(*ids).merge(added.index_with { {} }) { |_, row| row }
          ChildChanges.new(group, @drawn.fetch(group.param).slice(*ids), rows)
        end

        #: (Forms::Field, untyped, RedrawnForm) -> Array[untyped]?
        def field_change(field, record, redrawn)
          now = field.storage.read(record)
          return file_change(field, now) if field.input.kind == :file

          value_change(field, record, redrawn) if field.told? && (now != field.value.stored || by_form?(field))
        end

        #: (Forms::Field, untyped, RedrawnForm) -> Array[untyped]?
        def value_change(field, record, redrawn)
          plain = field.value.known? && !field.input.widget.own_value?
          return if !plain && redrawn.values.nil?

          pair = [@drawn[field.name], plain ? field.value.current(record) : redrawn.values&.[](field.name)]
          pair unless pair.first == pair.last
        end

        #: (Forms::NestedFields, untyped, RedrawnForm) -> Array[untyped]?
        def document_change(group, record, redrawn)
          now = group.storage.read(record)
          return if now == group.stored_value

          pair = [without_defaults(@drawn[group.param], group.stored_value, now), redrawn.at([group.param])]
          pair if pair.last && pair.first != pair.last
        end

        # A key that is stored for the first time had no value before, whatever default the form drew for it.
        #: (untyped, untyped, untyped) -> untyped
        def without_defaults(drawn, old, now)
          return (drawn unless old.nil? && Records::LossyChange.same?(now, drawn)) unless drawn.is_a?(Hash)
          return drawn unless now.is_a?(Hash) && (old in Hash | nil)

          drawn.to_h { |key, value| [key, now[key].nil? ? value : without_defaults(value, old&.[](key), now[key])] }
        end

        #: (Forms::Field, untyped) -> Array[untyped]?
        def file_change(field, now)
          return if now == field.value.stored || !field.rules.tells?(field.storage)

          given = Array.wrap(@filled.values[field]).map(&:filename)
          [field.value.stored, now].zip([[], given]).map do |files, names|
            listed = Array.wrap(files).compact_blank.map { |name, _| names&.include?(name) ? name : FILE }
            field.input.multiple? ? listed : listed.first
          end
        end
      end
    end
  end
end
