# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Create < BuiltIn
        extend RecordOperation

        NOT_CREATED = "The app did not create the record. See flash and effects."

        declare "Create a record through its form. attributes are as in describe_form. A file is {filename, text " \
                "or base64} or {upload}.",
                position: 70, view: true, writes: true, previews: true, params: Params[:resource, :attributes, :parent]

        private

        #: () -> Result
        def call
          filled = Admin::Writing::FormFiller.new(collection_opener, params.fetch("attributes")).open(&:itself)
          saved = save(filled)
          data = { resource: registration.name, id: id_of(saved.record), created: saved.taken, version: saved.version }
          read = read_back(filled, saved)
          execution&.history&.note(saved.record, changes: first_values(saved.record, read))
          SavedResult.of(data, saved.record, read, saved.caveats)
        end

        #: (Admin::Forms::FilledForm) -> Admin::Writing::SavedForm
        def save(filled)
          submission = Admin::Writing::FormSubmission.new(filled)
          saved, done = execute(submission) do |run|
            found = Admin::Writing::SavedForm.of(filled, submission.created(run), run.log)
            found&.read_version&.tap { |form| note(run, form.record) }
          end
          submission.check(done) { submission.invalid(done) || Refusal.new(:refused, NOT_CREATED) unless saved }
          saved
        end

        # From inside the save's visit.
        #: (Admin::Writing::Execution, untyped) -> void
        def note(run, record)
          unless Destroy.obstacle(registration)
            baseline = Records::Baseline.with_dependents(Records::Stored.copy(record))
          end
          run.history.note(record, undo: baseline && { "tool" => "destroy", "baseline" => baseline.to_h })
        rescue AppError => e
          # An association that cannot be read leaves the record without an undo.
          AppError.expect(e)
        end

        #: (untyped, Hash[Symbol, untyped]?) -> Hash[String, untyped]
        def first_values(record, read)
          values = read.to_h.fetch(:record, {}).except(*record.class.primary_key, *Records::Stored.stamps(record.class))
          values.reject { |_, value| value.nil? || value == "" }.transform_values { |value| [nil, value] }
        end

        # The form makes readable what the caller filled in, and the app kept as given.
        #: (Admin::Forms::FilledForm, Admin::Writing::SavedForm) -> Hash[Symbol, untyped]?
        def read_back(filled, saved)
          plain = filled.inside.values.keys.select { |field| field.told? && field.direct? }
          given = plain.map(&:name) & saved.check.paths(:saved)
          Admin::Writing::ReadBack.new(filled.page.opened.opener, saved.record, given).open do |readable, record, page|
            { record: readable.values(record, readable.names), layout: readable.layout, url: page&.url }.compact
          end
        end
      end
    end
  end
end
