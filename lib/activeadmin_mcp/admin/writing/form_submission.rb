# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A filled form, on its way to the resource's create or update.
      class FormSubmission < RecordSubmission
        # @rbs @changes: UpdateChanges?
        # @rbs @filled: Forms::FilledForm

        # An update has `changes`.
        #: (Forms::FilledForm, ?id: String?, ?version: String?, ?changes: UpdateChanges?) -> void
        def initialize(filled, id: nil, version: nil, changes: nil)
          super(filled.page.opened.opener, id ? "update" : "create", filled.page.ids, id:, version:)
          @filled = filled
          @changes = changes
        end

        #: (Controller) -> Array[untyped]
        def admit(controller)
          super.each { |record| @changes&.start_from(record) }.tap { check_permitted(controller) }
        end

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, records)
          preview = ChangePreview.new(controller, registration, records, @id ? "updated" : "created", @filled)
          propose(preview, controller, **@filled.other_writes)
        end

        #: (Execution) { () -> void } -> void
        def around_visit(execution)
          execution.log.guard = CredentialGuard.new(@filled.entered.map(&:last), @filled.sign_in_keys)
          Assignment.new(@filled, execution.visit).during { super }
        end

        # The refusal for a record that is not valid, if it is not.
        #: (Execution) -> Refusal?
        def invalid(execution)
          details = errors(execution).presence or return
          left = execution.log.any? ? "effects says what had already happened" : "Nothing was saved"
          Refusal.new(:validation_failed, "The record is not valid. #{left}. Correct what details names.", details)
        end

        private

        #: () -> Hash[String, untyped]
        def form = @filled.params

        #: () -> Hash[String, untyped]
        def query = @filled.page.markup&.query || {}

        # The real request may be permitted less than the stand-in was, or a callback may have taken a param out.
        #: (Controller) -> void
        def check_permitted(controller)
          return if Forms::SaveOverride.new(controller).bypasses_permits?

          kept = Forms::PermittedParams.of(controller) or return
          problems = Forms::DroppedParams.unpermitted(@filled.inside, kept)
          raise Refusal.invalid_arguments(problems) if problems.any?
        end
      end
    end
  end
end
