# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The first steps of an action with `form:`: its gates are passed, and its form is read and filled in.
      class ActionFormFiller < FormFiller
        # `controls` are the gem's own arguments, and `ids` those in the action's address.
        #: (ExposedAction, Hash[String, untyped], Hash[Symbol, String]) -> Forms::FilledForm
        def fill_for(tool, controls, ids)
          context = @opener.context
          Deadline.enforce do
            # A probe of its own, or one round the whole call would go on to see what the page wrote.
            context.agent.in_sandbox(:probe) do
              context.log.watch { Forms::ActionPage.open(context, tool, controls, ids) { |page| fill_page(page) } }
            end
          end
        end

        private

        #: (Forms::ActionPage) -> Forms::FilledForm
        def fill_page(page)
          filled = fill(note_names(Forms::ActionFormReader.new(page).form))
          problems = Forms::BrowserChecks.new(filled, page.markup).problems
          problems.empty? ? filled : raise(Refusal.invalid_arguments(problems))
        end

        # A value that the record already has is still the action's to act on.
        #: (Forms::Form) -> Hash[String, untyped]
        def shown_with(_form) = {}
      end
    end
  end
end
