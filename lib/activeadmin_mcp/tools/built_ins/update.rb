# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Update < BuiltIn
        extend RecordOperation

        NOTHING_TO_DO = "No attribute differs from what is stored, so the form was not submitted."

        declare "Change a record through its form. Give only the attributes to change; null clears one. A list of " \
                "ids takes {add, remove}. Children are a list of objects, with id to change one and _destroy: " \
                "true to remove it.",
                position: 80, view: true, writes: true, destructive: true, previews: true,
                params: Params[:resource, :id, :attributes, :version, :parent]

        private

        #: () -> Result
        def call
          record_opener do |opener|
            filler = Admin::Writing::FormFiller.new(opener, params.fetch("attributes"))
            filled, changes = filler.open(**target) do |form|
              @checkpoint.check_baseline(registration, form.page.record) unless form.changes?
              # A check ends before the save, and so before any change.
              found = (Admin::Writing::UpdateChanges.new(form) unless @checkpoint.checking?) #: untyped
              [form, found]
            end
            # Saving would still run the app's callbacks, which may stamp the record or send mail.
            filled.changes? || @checkpoint.checking? ? updated(save(filled, changes), changes) : unchanged(changes)
          end
        end

        #: () -> { id: String?, version: String? }
        def target = { id: params["id"], version: params["version"] }

        #: (Admin::Forms::FilledForm, Admin::Writing::UpdateChanges) -> Admin::Writing::SavedForm
        def save(filled, changes)
          submission = Admin::Writing::FormSubmission.new(filled, **target, changes:)
          saved, done = execute(submission) do |run|
            # Its key may be among what has changed.
            found = Admin::Writing::SavedForm.of(filled, changes.before, run.log) ||
                    Admin::Writing::SavedForm.of(filled, submission.resource(run), run.log)
            found&.read_version if @checkpoint.answers?
            found&.tap { |form| changes.end_at(form) }
          end
          submission.check(done) { reason_against(saved, changes) { submission.invalid(done) } }
          saved
        end

        #: (Admin::Writing::SavedForm, Admin::Writing::UpdateChanges) -> Result
        def updated(saved, changes)
          read = @checkpoint.answers? || !changes.all_in_form? ? changes.read_back : { changes: changes.in_form }
          data = head(saved.record, saved.taken, saved.version)
          data.merge!(changes.in_form_only(saved.redrawn)) unless read
          execution&.history&.note(saved.record, **changes.for_history((read || data).fetch(:changes)))
          SavedResult.of(data, saved.record, read, saved.caveats)
        end

        #: (Admin::Writing::UpdateChanges) -> Result
        def unchanged(changes)
          read = @checkpoint.answers? ? changes.read_back : {} #: Hash[Symbol, untyped]?
          SavedResult.of(head(changes.before, [], changes.version), changes.before, read, { note: NOTHING_TO_DO })
        end

        #: (untyped, Array[String], String?) -> Hash[Symbol, untyped]
        def head(record, updated, version)
          { resource: registration.name, id: id_of(record), updated:, changes: {}, version: }
        end

        # The block gives the refusal for a record that is not valid.
        #: (Admin::Writing::SavedForm?, Admin::Writing::UpdateChanges) { () -> Refusal? } -> Refusal?
        def reason_against(saved, changes)
          check = saved&.check or return Refusal.new(:refused, "The record no longer exists. See flash and effects.")
          refusal = yield unless check.saved?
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
