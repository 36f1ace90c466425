# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A filled form, on its way to the action that it leads to.
      class ActionFormSubmission < ActionSubmission
        # @rbs @filled: Forms::FilledForm
        # @rbs @objects: Array[[String?, untyped]]
        # @rbs @page: Forms::ActionPage
        # @rbs @query: Hash[String, untyped]

        REDRAWN = "The action drew its form again, with errors. Correct what details names, and call again."

        # `params` are those that the action declares besides.
        #: (Forms::FilledForm, Hash[String, untyped], Hash[String, untyped], Hash[Symbol, String]) -> void
        def initialize(filled, controls, params, ids)
          @filled = filled
          @objects = []
          @page = filled.page
          @query, sent = @page.markup.request(filled.params.except(""))
          sent = dialog_inputs(sent) if @page.markup.dialog?
          super(@page.opened.context, @page.tool, controls, sent.deep_merge(params), ids)
        end

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, records)
          other = @filled.other_writes
          PendingWrite.new(controller, ChangePreview.new(controller, registration, records), records | other[:records],
                           [@tool.confirm, *other[:confirms]], other[:reasons])
        end

        #: (Execution) { () -> void } -> void
        def around_visit(execution)
          execution.log.guard = CredentialGuard.new(@filled.entered.map(&:last), @filled.sign_in_keys)
          super
        end

        #: (Execution) { () -> void } -> void
        def around_body(execution, &) = Html::FormObjects.noting(@objects) { super }

        # Many actions answer a bad value with the form again, its errors and the status 200.
        #: () -> Refusal?
        def refusal
          invalid = @objects.map { |_, object| Admin.undecorate(object) }.select { |one| one.try(:errors).try(:any?) }
          return if invalid.empty? || acted?

          Refusal.new(:validation_failed, REDRAWN, invalid.uniq.flat_map { |one| Effects::ValidationMessages.of(one) })
        end

        #: () -> String?
        def note = @filled.scripted_note

        private

        #: () -> String
        def wanted_format = @tool.format(@page.format)

        # The page's script keeps each input's whole name, such as "post[title]", and the last of its values.
        #: (Hash[String, untyped]) -> Hash[String, String]
        def dialog_inputs(params) = URI.decode_www_form(params.reject { |_, value| value == [] }.to_query).to_h

        #: () -> [Hash[String, untyped], Hash[String, untyped]]
        def payload
          query, form = super
          # A form that posts to a batch action itself has its inputs among the request's params.
          form = @params.merge(form.except("batch_action_inputs")) if @tool.action.batch? && !@page.markup.dialog?
          [@query.merge(query), form]
        end

        #: () -> Array[untyped]
        def log_filters = super | secrets.log_filters(@params)
      end
    end
  end
end
