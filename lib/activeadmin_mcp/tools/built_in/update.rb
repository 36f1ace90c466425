# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Update < FormWrite
        # @rbs @before: untyped

        DESCRIPTION = "Change a record by submitting its edit form. Give only what is to change; null clears a " \
                      "value, and a list of ids replaces the old one. If one attribute is bad, nothing is saved."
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
          present({ updated:, changes: {} }, (NOTHING_TO_DO if given_names.empty?)) do |readable, values, _|
            all = changes.readable(readable, values).merge(changes.in_form(@entry.values.keys))
            { changes: all.reject { |_, (old, new)| old == new } }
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
          run(submission, -> { [pass(submission.controller, tour)] }) do
            # Its key may be among what has changed.
            [@before, submission.resource].any? { |record| inspect_stored(record, submission) }
          end
          check_outcome(submission) { reason_against(submission) }
        end

        #: (untyped, Admin::Reading::Tour) -> untyped
        def pass(controller, tour)
          record = admit(controller, tour)
          raise ActiveRecord::RecordNotFound unless record.id == @page.record.id

          check_permitted(controller)
          return record if Admin::Writing::Changes.new(@before, record).columns.empty?

          @before = Records::Stored.copy(record) or raise ActiveRecord::RecordNotFound
          withdraw_stale(controller.params[@form.key])
          record
        end

        # A value that the form only carries back must not undo what was written since it was drawn.
        #: (untyped) -> void
        def withdraw_stale(params)
          carried = (@entry.sheet.fields - @entry.values.keys).select(&:stored?)
          stale = carried.reject { |field| field.input.kind == :hidden || field.slot.read(@before) == field.stored }
          stale.each do |field|
            field.input.rendered.each_key { |key| params.delete(key) }
          end
        end

        #: (Submission) -> Refusal?
        def reason_against(submission)
          verdict = @verdict or return Refusal.new(:refused, "The record no longer exists. See flash and effects.")
          refusal = invalid(submission) unless verdict.saved?
          return refusal if refusal || happened?(verdict)

          Refusal.new(:refused, "The app did not save the change. See flash and effects.",
                      (verdict.unsaved + verdict.concealed).map { |path| "#{path} is as it was." })
        end

        # A value that cannot be read back, such as a password, counts as taken if the record was written.
        #: (Admin::Writing::Verdict) -> bool
        def happened?(verdict)
          return true if verdict.taken? || (verdict.saved? && verdict.unsaved.empty?)

          (verdict.unread + @outside.names).any? && (verdict.saved? || changes.columns.any?)
        end

        #: () -> Array[String]
        def updated = written_names - @verdict&.unchanged.to_a

        #: () -> Admin::Writing::Changes
        def changes = Admin::Writing::Changes.new(@before, @stored)

        #: () -> Array[String]
        def reported = changes.columns - @stored.class.timestamp_attributes_for_update_in_model
      end
    end
  end
end
