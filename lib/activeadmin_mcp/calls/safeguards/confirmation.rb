# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `confirm:`. Such a call is attempted twice: once to pass the gates and find its records, and again,
      # with its approval in hand, to run.
      class Confirmation
        # @rbs @call: ToolCall
        # @rbs @proposal: Admin::Writing::PendingWrite

        CHANGED = "A record changed after this call was approved. Nothing was run. Call again for a new approval."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () -> Answer
        def answer
          first = @call.attempt(Admin::Writing::Checkpoint.new { |proposal| needs_none?(proposal) })
          held = @call.held or return first
          @proposal = held
          request = ApprovalRequest.new(@call, held.confirm, held.page_url)
          return Answer.stale_state unless request.take_answer(@call.digest)

          approval = standing
          return spend(approval) if approval&.state == "approved" && approval.start

          request.refusal(approval, names: held.names_readable?)
        end

        private

        #: (Admin::Writing::PendingWrite) -> bool
        def needs_none?(proposal)
          proposal.describe if proposal.confirm
          proposal.confirm.nil?
        end

        #: () -> untyped
        def standing
          preview = ApprovalPreview.of(@call, @proposal.registration)
          # One that was asked for without a preview is bound to the records alone.
          version = preview ? Signature.of("approval", [@proposal.version, preview.digest]) : @proposal.version
          Approval.standing(@call.digest, version, @proposal.version) do
            names = @call.conceal(Core.encode(@proposal.names))
            changes = Core.encode(@proposal.changes.map { |change| @call.concealed(change).to_h })
            sealed = Approval.seal(arguments: @call.concealed_arguments, names:, preview: preview&.result, changes:,
                                   place: @call.agent.place)
            { **@call.origin, description: @call.tool&.summary(@proposal.registration), **sealed }
          end
        end

        #: (untyped) -> Answer
        def spend(approval)
          answer = @call.attempt(Admin::Writing::Checkpoint.new { |proposal| proposal.version == @proposal.version })
          @call.held ? Answer.refusal(:conflict, CHANGED) : answer
        ensure
          Record.afterwards { approval.finish(used: @call.ran?, call_id: @call.id) }
        end
      end
    end
  end
end
