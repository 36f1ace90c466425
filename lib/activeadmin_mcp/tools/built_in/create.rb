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
          fill(tour)
          submission = submit_form
          run(submission, -> { pass(submission.controller, tour) }) { inspect_stored(submission.created, submission) }
          check_outcome(submission) { invalid(submission) || not_created unless @stored }
          present({ created: written_names }) { |_, _, shown| { url: shown&.url }.compact }
        end

        #: (untyped, Admin::Reading::Tour) -> Array[untyped]
        def pass(controller, tour)
          admit(controller, tour)
          check_permitted(controller)
          []
        end

        #: () -> Refusal
        def not_created = Refusal.new(:refused, "The app did not create the record. See flash and effects.")

        # Those that the caller filled in, and the app kept as given.
        #: () -> Array[String]
        def form_fields
          @entry.values.keys.select(&:told?).map(&:name) - [*@verdict&.altered, *@verdict&.unsaved]
        end
      end
    end
  end
end
