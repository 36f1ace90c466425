# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Update < FormWrite
        DESCRIPTION = "Change a record by submitting its edit form. Give only what is to change; null clears a " \
                      "value. A list of ids replaces the old one, or takes {\"add\": [], \"remove\": []}. If one " \
                      "attribute is bad, nothing is saved."
        PARAMS = { **RESOURCE, **ID, **ATTRIBUTES, **UNCHANGED_SINCE, **PARENT }.freeze
        NOTHING_TO_DO = "No attribute differs from what is stored, so the form was not submitted."

        #: () -> bool
        def self.destructive? = true

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          record_tour do |tour|
            filled, changes = with_filled_form(tour) { |form| [form, Admin::Writing::UpdateChanges.new(form)] }
            # Saving would still run the app's callbacks, which may stamp the record or send mail.
            next unchanged(changes) unless filled.changes?

            saved = save(filled, changes, tour)
            result = { updated: filled.names & saved.check.taken, changes: {}, version: saved.version }
            read = changes.read_back
            result.merge!(changes.in_form_only(saved.redrawn)) unless read
            present(saved.record, result, read) { |notes| saved.caveats(notes) }
          end
        end

        #: (Admin::Writing::UpdateChanges) -> Hash[Symbol, untyped]
        def unchanged(changes)
          result = { updated: [], changes: {}, version: changes.version } #: Hash[Symbol, untyped]
          present(changes.before, result, changes.read_back) do |notes|
            { note: [NOTHING_TO_DO, *notes].compact.join(" ") }
          end
        end

        #: (Admin::Forms::FilledForm, Admin::Writing::UpdateChanges, Admin::Reading::Tour) -> Admin::Writing::SavedForm
        def save(filled, changes, tour)
          saved = nil #: untyped
          submission = submit(filled, ->(controller) { [changes.start_from(admit(controller, tour))] }) do |done|
            # Its key may be among what has changed.
            saved = compare(filled, changes.before, done) || compare(filled, done.resource, done)
            changes.end_at(saved) if saved
          end
          check_outcome(submission) { reason_against(saved, changes, submission) }
          saved
        end

        #: (Admin::Writing::SavedForm?, Admin::Writing::UpdateChanges, Submission) -> Refusal?
        def reason_against(saved, changes, submission)
          check = saved&.check or return Refusal.new(:refused, "The record no longer exists. See flash and effects.")
          refusal = invalid(submission) unless check.saved?
          return refusal if refusal || happened?(check, changes)

          Refusal.new(:refused, "The app did not save the change. See flash and effects.",
                      check.paths(:unsaved, :concealed).map { |path| "#{path} is as it was." })
        end

        # A value that cannot be read back, such as a password, may have been taken if the record was written.
        #: (Admin::Writing::SaveCheck, Admin::Writing::UpdateChanges) -> bool
        def happened?(check, changes)
          return true if check.taken.any? || (check.saved? && check.paths(:unsaved).empty?)

          check.paths(:unread).any? && (check.saved? || changes.columns.any?)
        end
      end
    end
  end
end
