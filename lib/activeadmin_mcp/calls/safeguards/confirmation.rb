# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `confirm:`. Such a call is attempted twice: once to pass the gates and find its records, and again,
      # with its approval in hand, to run.
      class Confirmation
        # @rbs @call: ToolCall
        # @rbs @elicitation: Hash[String, untyped]
        # @rbs @proposal: Admin::Writing::PendingWrite

        REQUIRED = "A person must approve this call. Nothing was run. Ask the user to open approval_url. " \
                   "Once they have approved, send the same call again."
        REJECTED = "The user rejected this call. Nothing was run. Do not send it again unless they ask."
        RUNNING = "The approval for this call is in use by another request, or one that died. Nothing more was run."
        CHANGED = "A record changed after this call was approved. Nothing was run. Call again for a new approval."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
          @elicitation = call.elicitation
        end

        #: () -> Answer
        def answer
          first = @call.attempt(Admin::Writing::Checkpoint.new { |proposal| needs_none?(proposal) })
          held = @call.held or return first
          @proposal = held
          take_answer ? act_on(standing) : Answer.stale_state
        end

        private

        #: (Admin::Writing::PendingWrite) -> bool
        def needs_none?(proposal)
          proposal.describe if proposal.confirm
          proposal.confirm.nil?
        end

        # False if the client's state is not one that was sealed for this call, or has been used.
        #: () -> bool
        def take_answer
          state = @elicitation["state"] or return true
          sealed = Approval.find_by_token_for(:elicitation, state)
          return false unless sealed&.fingerprint == @call.digest && @proposal.confirm == "anywhere"

          @elicitation["accepted"].nil? || sealed.answer(@elicitation["accepted"])
        end

        #: () -> Approval?
        def standing
          preview = ApprovalPreview.of(@call, @proposal.registration)
          # One that was asked for without a preview is bound to the records alone.
          version = preview ? Signature.of("approval", [@proposal.version, preview.digest]) : @proposal.version
          Approval.standing(@call.digest, version, @proposal.version) do
            names = @call.conceal(Core.encode(@proposal.names))
            sealed = Approval.seal(arguments: @call.concealed_arguments, names:, preview: preview&.result)
            { **@call.origin, description: @call.tool&.summary(@proposal.registration), **sealed }
          end
        end

        #: (untyped) -> Answer
        def act_on(approval)
          return spend(approval) if approval&.state == "approved" && approval.start

          case approval&.state
          when "pending" then ask(approval)
          when "rejected" then Answer.refusal(:not_permitted, REJECTED)
          else Answer.refusal(:conflict, RUNNING)
          end
        end

        #: (untyped) -> Answer
        def spend(approval)
          answer = @call.attempt(Admin::Writing::Checkpoint.new { |proposal| proposal.version == @proposal.version })
          @call.held ? Answer.refusal(:conflict, CHANGED) : answer
        ensure
          Record.afterwards { approval.finish(used: @call.ran?) }
        end

        #: (untyped) -> Answer
        def ask(approval)
          question = Wording::ApprovalQuestion.new(approval, names: @proposal.names_readable?).to_h if elicits?
          return Answer.question(**question, state: approval.generate_token_for(:elicitation)) if question

          url = "#{@proposal.page_url}#{@proposal.page_url.include?("?") ? "&" : "?"}id=#{approval.id}"
          Answer.refusal(:approval_required, REQUIRED, approval_url: url, expires_at: approval.expires_at.iso8601)
        end

        # An answer without state counts for nothing.
        #: () -> boolish
        def elicits?
          declined = @elicitation["state"] && @elicitation["accepted"] == false
          @proposal.confirm == "anywhere" && @elicitation["offered"] && !declined
        end
      end
    end
  end
end
