# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Create < BuiltIn
        extend RecordOperation

        NOT_CREATED = "The app did not create the record. See flash and effects."

        declare "Create a record by submitting the resource's form. Call describe_form first. Fields that you " \
                "leave out keep the form's defaults. If one attribute is bad, nothing is saved.",
                position: 70, writes: true, previews: true, params: Params[:resource, :attributes, :parent]

        private

        #: () -> Result
        def call
          filled = Admin::Writing::FormFiller.new(collection_opener, params.fetch("attributes")).open(&:itself)
          saved = save(filled)
          data = { resource: registration.name, id: id_of(saved.record), created: saved.taken, version: saved.version }
          SavedResult.of(data, saved.record, read_back(filled, saved), saved.caveats)
        end

        #: (Admin::Forms::FilledForm) -> Admin::Writing::SavedForm
        def save(filled)
          submission = Admin::Writing::FormSubmission.new(filled)
          saved, done = execute(submission) { |run| Admin::Writing::SavedForm.of(filled, submission.created(run), run.log) }
          submission.check(done) { submission.invalid(done) || Refusal.new(:refused, NOT_CREATED) unless saved }
          saved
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
