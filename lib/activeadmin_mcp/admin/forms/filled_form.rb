# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A form with the caller's values entered in it, ready to be sent.
      class FilledForm
        # @rbs @deletions: Deletions?

        SCRIPTED = "A script on the page watches %s, and might have changed other fields. It was not run."

        attr_reader :form #: Form
        attr_reader :inside #: FilledFieldset
        # The inputs that are not under the model's key.
        attr_reader :outside #: FilledFieldset

        #: (Form, FilledFieldset, FilledFieldset) -> void
        def initialize(form, inside, outside)
          @form = form
          @inside = inside
          @outside = outside
        end

        #: () -> untyped
        def page = form.page

        # Raises the core's `problems`, with those that only the app's models can show. It runs inside the form's visit,
        # whose tenant the lookups need, and whose time zone the params are in. It notes the stored values there too.
        #: (Array[String]) -> void
        def check(problems)
          found = problems + inside.problems + outside.problems + deletions.problems
          found = DroppedParams.rejected(inside) if found.empty?
          raise Refusal.invalid_arguments(found) if found.any?

          deletions.authorize(page.opened.visit)
          [inside, outside].each(&:params)
          note_stored_values
        end

        #: () -> Hash[String, untyped]
        def params = (page.markup&.unaddressed_params || {}).deep_merge(outside.params.merge(form.key => inside.params))

        #: () -> Array[String]
        def names = inside.names + outside.names

        #: () -> Array[[Field, untyped]]
        def entered = inside.entered + outside.entered

        #: () -> bool
        def changes? = inside.changes? || outside.names.any?

        # The model's own fieldset, and each row that is sent with it.
        #: () -> Array[FilledFieldset]
        def fieldsets = [inside, *inside.descendants.map(&:last)]

        # What it writes besides its own record, for an approval.
        #: () -> {records: Array[untyped], confirms: Array[String?], reasons: Array[String]}
        def other_writes
          records = written_rows.filter_map { |_, row| row.fieldset.record } | deleted_records
          { records:, confirms:, reasons: deletions.reasons }
        end

        #: () -> Array[untyped]
        def deleted_records = deletions.records

        # The names that it gives an admin user to sign in by.
        #: () -> Array[String]
        def sign_in_keys
          entered.map(&:first).select { |field| field.rules.needs_approval?(field.storage) }.map(&:name)
        end

        # A sentence on the given fields that a script on the page watches.
        #: () -> String?
        def scripted_note
          names = entered.map(&:first).select { |field| field.input.widget&.scripted? }.map(&:name).uniq
          format(SCRIPTED, names.to_sentence) if names.any?
        end

        private

        #: () -> void
        def note_stored_values
          entered.map(&:first).each { |field| field.input.kind == :file ? field.value.digests : field.value.stored }
        end

        #: () -> Deletions
        def deletions = @deletions ||= Deletions.new(inside)

        #: () -> Array[String?]
        def confirms
          rows = written_rows.reject { |_, row| row.destroys? }
          rows.flat_map { |group, row| group.rules.confirms(row.fieldset.id ? "update" : "create") } +
            deletions.confirms + (sign_in_keys.any? ? ["in_admin"] : [])
        end

        # The rows that the caller named, and the new ones that are drawn with values in them.
        #: () -> Array[[NestedFields, FilledFieldset]]
        def written_rows
          inside.descendants.select do |_, row|
            row.names.any? || (!row.fieldset.saved? && row.fieldset.drawn_values.any?(&:present?))
          end
        end
      end
    end
  end
end
