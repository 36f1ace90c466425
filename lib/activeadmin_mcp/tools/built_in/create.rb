# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Create < FormWrite
        DESCRIPTION = "Create a record by submitting the resource's form. Call describe_form first. Fields that you " \
                      "leave out keep the form's defaults. If one attribute is bad, nothing is saved."
        PARAMS = { **RESOURCE, **ATTRIBUTES, **PARENT }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          tour = collection_tour
          filled = with_filled_form(tour) { |form| form }
          saved = save(filled, tour)
          result = { created: filled.names & saved.check.taken, version: saved.version }
          present(saved.record, result, read_back(filled, saved)) { |notes| saved.caveats(notes) }
        end

        #: (Admin::Forms::FilledForm, Admin::Reading::Tour) -> Admin::Writing::SavedForm
        def save(filled, tour)
          saved = nil #: untyped
          gate = ->(controller) { admit(controller, tour).then { [] } }
          submission = submit(filled, gate) { |done| saved = compare(filled, done.created, done) }
          check_outcome(submission) { invalid(submission) || not_created unless saved }
          saved
        end

        #: () -> Refusal
        def not_created = Refusal.new(:refused, "The app did not create the record. See flash and effects.")

        # The form makes readable what the caller filled in, and the app kept as given.
        #: (Admin::Forms::FilledForm, Admin::Writing::SavedForm) -> Hash[Symbol, untyped]?
        def read_back(filled, saved)
          plain = filled.inside.values.keys.select { |field| field.told? && field.direct? }
          given = plain.map(&:name) & saved.check.paths(:saved)
          Admin::Writing::ReadBack.new(filled.page.stop.tour, saved.record, given).open do |readable, record, shown|
            { record: readable.values(record, readable.names), layout: readable.layout, url: shown&.url }.compact
          end
        end
      end
    end
  end
end
