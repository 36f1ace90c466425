# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      # The steps that `create` and `update` share: the form is read and filled in, then submitted, then compared.
      class FormWrite < Write
        # @rbs @harmless: Array[String]?
        # @rbs @secret_names: Array[String]?
        # @rbs @shown_before: Hash[String, untyped]?

        ATTRIBUTES = {
          attributes: { type: :object, required: true,
                        hint: "By the names in describe_form. Children go under their param, as a list of objects: " \
                              "with id to change one, and \"_destroy\": true to remove it. A file is " \
                              "{\"filename\", \"content_type\", \"base64\"}" }
        }.freeze

        # A form knows secrets that no name gives away, such as a password input for a "pin".
        #: () -> Hash[Symbol, untyped]?
        def concealment = super&.merge(hide: @secret_names.to_a)

        private

        # Only the form can say that a value is no password. Once it has taken every name, it has said so of each.
        #: () -> Array[String]?
        def harmless = @secret_names ? nil : @harmless.to_a

        # Yields the filled form from inside its visit, and gives the block's value.
        #: [T] (Admin::Reading::Tour) { (Admin::Forms::FilledForm) -> T } -> T
        def with_filled_form(tour)
          Deadline.enforce do
            Admin::Forms::Page.open(tour, self.class.tool_name, @arguments["id"], view: true) do |page|
              yield fill(read_form(page))
            end
          end
        end

        #: (Admin::Forms::Page) -> Admin::Forms::Form
        def read_form(page)
          page.authorize
          check_version(page.record)
          reader = Admin::Forms::Untranslated.during { Admin::Forms::Reader.new(page) }
          reader.form(JSON.parse(@arguments.fetch("attributes"))).tap do |form|
            @harmless = form.fields.reject(&:secret?).map(&:name)
          end
        end

        #: (Admin::Forms::Form) -> Admin::Forms::FilledForm
        def fill(form)
          form.fill(@arguments.fetch("attributes")) { shown_before(form) }.tap do |filled|
            secret = filled.entered.select { |field, _| field.secret? }
            @secret_names = secret.map { |field, _| field.name }
            typed = secret.select { |field, _| field.input.kind == :text }
            @reader.secrets(registration).learn_value(typed.map(&:last))
          end
        end

        # `gate` is given the controller, and gives the records that the body is for. The block looks at what it did.
        #: (Admin::Forms::FilledForm, untyped) { (Submission) -> void } -> Submission
        def submit(filled, gate)
          submission = submission(filled.page.ids, form: filled.params, query: filled.page.markup&.query || {})
          submission.log.guard = Admin::Writing::CredentialGuard.new(filled.entered.map(&:last), filled.sign_in_keys)
          checks = -> { gate.call(submission.controller).tap { check_permitted(submission.controller, filled) } }
          Admin::Writing::Assignment.new(filled).during do
            run(submission, checks, filled.other_writes) { yield submission }
          end
          submission
        end

        # The real request may be permitted less than the stand-in was, or a callback may have taken a param out.
        #: (untyped, Admin::Forms::FilledForm) -> void
        def check_permitted(controller, filled)
          return if Admin::Forms::Override.new(controller).bypasses_permits?

          kept = Admin::Forms::Permits.of(controller) or return
          problems = Admin::Writing::DroppedParams.unpermitted(filled.inside, kept)
          raise Refusal.invalid_arguments(problems) if problems.any?
        end

        # Nil if the record is not there.
        #: (Admin::Forms::FilledForm, untyped, Submission) -> Admin::Writing::SavedForm?
        def compare(filled, record, submission)
          stored = record && Records::Stored.copy(record) or return
          Admin::Writing::SavedForm.new(filled, stored, submission.log) { shown_before(filled.form).keys }
        end

        #: (Submission) -> Refusal?
        def invalid(submission)
          errors = submission.errors.presence or return
          left = submission.log.any? ? "effects says what had already happened" : "Nothing was saved"
          Refusal.new(:validation_failed, "The record is not valid. #{left}. Correct what details names.", errors)
        end

        #: (Admin::Forms::Form) -> Hash[String, untyped]
        def shown_before(form)
          @shown_before ||= Admin::Writing::ReadBack.new(form.page.stop.tour, form.page.record, form.shown_names).values
        end

        # `read` is what the record's page gave, if it has one. The block gives the caveats, with these notes.
        #: (untyped, Hash[Symbol, untyped], Hash[Symbol, untyped]?) { (Array[String?]) -> Hash[Symbol, untyped] }
        #   -> Hash[Symbol, untyped]
        def present(record, result, read)
          id = id_of(record)
          caveats = yield [(Admin::Writing::ReadBack::UNREADABLE unless read)]
          read ||= { record: { record.class.primary_key.to_s => id }.compact }
          { result: { resource: registration.name, id:, **result, **read.except(:layout), **caveats },
            rows: { field: "record", layout: read[:layout] }.compact }
        end
      end
    end
  end
end
