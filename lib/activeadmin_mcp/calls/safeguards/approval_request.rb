# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # The asking for an approval: through the client where that may be trusted, and else on the admin's page,
      # which the client opens if it can.
      class ApprovalRequest
        # @rbs @confirm: String?
        # @rbs @elicitation: Hash[String, untyped]
        # @rbs @page_url: String

        REQUIRED = "A person must approve this call. Nothing was run. Ask the user to open approval_url. " \
                   "Once they have approved, send the same call again."
        RUNNING = "The approval for this call is in use by another request, or one that died. Nothing more was run."

        #: (ToolCall, String?, String) -> void
        def initialize(call, confirm, page_url)
          @elicitation = call.elicitation
          @confirm = confirm
          @page_url = page_url
        end

        # False if the client's state is not one that was sealed for this approval, or has been used.
        #: (String) -> bool
        def take_answer(fingerprint)
          state = @elicitation["state"] or return true
          sealed = Approval.find_by_token_for(:elicitation, state)
          return false unless sealed&.fingerprint == fingerprint && @confirm == "anywhere"

          @elicitation["accepted"].nil? || sealed.answer(@elicitation["accepted"])
        end

        # For an approval that cannot be used. `names` says whether the client may be told its records' names.
        #: (untyped, names: bool) -> Answer
        def refusal(approval, names:)
          case approval&.state
          when "pending" then ask(approval, names)
          when "rejected" then Answer.refusal(:not_permitted, Answer::REJECTED)
          else Answer.refusal(:conflict, RUNNING)
          end
        end

        private

        #: (untyped, bool) -> Answer
        def ask(approval, names)
          question = Wording::ApprovalQuestion.new(approval, names:).to_h if elicits?
          return Answer.question(**question, state: approval.generate_token_for(:elicitation)) if question

          url = Admin::McpPage.with_id(@page_url, approval.id)
          return Answer.question(message: Wording.t("approval.open", call: approval.description), url:) if opens_page?

          Answer.refusal(:approval_required, REQUIRED, approval_url: url, expires_at: approval.expires_at.iso8601)
        end

        # Once for a call. A client comes back as soon as the page is open, and would go round until it gave up.
        #: () -> boolish
        def opens_page? = @elicitation["opens_pages"] && !@elicitation["answered"]

        # An answer without state counts for nothing.
        #: () -> boolish
        def elicits?
          declined = @elicitation["state"] && @elicitation["accepted"] == false
          @confirm == "anywhere" && @elicitation["offered"] && !declined
        end
      end
    end
  end
end
