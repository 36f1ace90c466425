# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Update < FormWrite
        # @rbs @before: untyped

        DESCRIPTION = "Change a record by submitting its edit form. Give only what is to change; null clears a value, " \
                      "and a list of ids replaces the old one. If one attribute is bad, nothing is saved."
        PARAMS = { **RESOURCE, **ID, **ATTRIBUTES, **UNCHANGED_SINCE, **PARENT }.freeze
        NOTHING_TO_DO = "No attribute differs from what is stored, so the form was not submitted."

        #: () -> bool
        def self.destructive? = true

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          record_tour do |tour|
            fill(tour)
            @before = @page.record
            given_names.any? ? save(tour) : stand_still
          end
          updated = written_names - @entry.values.keys.select(&:known?).map(&:name).intersection(@verdict&.unchanged.to_a)
          present({ updated:, changes: {} }, (NOTHING_TO_DO if given_names.empty?)) do |readable, values, _|
            { changes: changes(readable, values).merge(form_changes) }
          end
        end

        # Saving would still run the app's callbacks, which may stamp the record or send mail.
        #: () -> void
        def stand_still
          @stored = @before
          @version = Records::Stored.version(@stored)
        end

        #: (Admin::Reading::Tour) -> void
        def save(tour)
          submission = submit_form
          submission.run(-> { [pass(submission.controller, tour)] }) { inspect_stored(@before, submission.log) }
          check_outcome(submission) { reason_against(submission) }
        end

        #: (untyped, Admin::Reading::Tour) -> untyped
        def pass(controller, tour)
          record = admit(controller, tour)
          raise ActiveRecord::RecordNotFound unless record.id == @page.record.id

          check_permitted(controller)
          @before = Records::Stored.copy(record) or raise ActiveRecord::RecordNotFound
          withdraw_stale(controller.params[@form.key]) if differing(@page.record, @before).any?
          record
        end

        # A value that the form only carries back must not undo what was written since it was drawn.
        #: (untyped) -> void
        def withdraw_stale(params)
          carried = (@entry.sheet.fields - @entry.values.keys).select { |field| field.stored? && field.input.kind != :hidden }
          carried.reject { |field| field.slot.read(@before) == field.stored }.each do |field|
            field.input.rendered.each_key { |key| params.delete(key) }
          end
        end

        #: (Submission) -> Refusal?
        def reason_against(submission)
          verdict = @verdict or return Refusal.new(:refused, "The record no longer exists. See flash and effects.")
          saved = submission.log.saved?(@before)
          refusal = invalid(submission) unless saved
          return refusal if refusal || verdict.taken?
          return if (saved || differing(@before, @stored).any?) && (written_names - verdict.unchanged).any?
          return if saved && verdict.unsaved.empty?

          Refusal.new(:refused, "The app did not save the change. See flash and effects.",
                      verdict.unsaved.map { |path| "#{path} is as it was." })
        end

        #: (untyped, untyped) -> Array[String]
        def differing(one, other)
          one.class.column_names.reject { |name| one.read_attribute_before_type_cast(name) == other.read_attribute_before_type_cast(name) }
        end

        # The page's own query may put something else in a column's place, and then it is left out.
        #: (Admin::Reading::Readable, Hash[String, untyped]) -> Hash[String, untyped]
        def changes(readable, values)
          names = differing(@before, @stored) & values.keys
          from, to = [@before, @stored].map { |record| readable.values(record, names) }
          names.to_h { |name| [name, [from[name], to[name]]] }.select { |name, (old, new)| old != new && new == values[name] }
        end

        # What the form shows besides columns, such as `tag_ids`.
        #: () -> Hash[String, untyped]
        def form_changes
          fields = @entry.values.keys.select { |field| field.known? && !@stored.has_attribute?(field.name) }
          fields.to_h { |field| [field.name, [field.stored, field.slot.read(@stored)]] }.reject { |_, (old, new)| old == new }
        end
      end
    end
  end
end
