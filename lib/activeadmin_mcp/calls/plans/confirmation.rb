# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The one approval that a plan needs before it starts.
      class Confirmation
        # @rbs @call: ToolCall
        # @rbs @plan: Plan
        # @rbs @request: Safeguards::ApprovalRequest

        #: (Plan, ToolCall, String) -> void
        def initialize(plan, call, page_url)
          @plan = plan
          @call = call
          @request = Safeguards::ApprovalRequest.new(call, plan.confirm, page_url)
        end

        # Nil if the plan may start. The approval is never spent, so that a request which races this one is not asked
        # again.
        #: () -> Answer?
        def refusal
          return unless @plan.confirm
          return Answer.stale_state unless @request.take_answer(fingerprint)

          approval = Approval.find_by(fingerprint:, expires_at: Time.now..) || ask
          approval.start if approval&.state == "approved"
          @request.refusal(approval, names: true) unless approval&.state == "running"
        end

        private

        #: () -> String
        def fingerprint = "plan/#{@plan.id}"

        #: () -> untyped
        def ask
          lines = Summary.new(@plan, @call.agent).lines
          Approval.standing(fingerprint, fingerprint) do
            { **@call.origin, plan_id: @plan.id, expires_at: @plan.expires_at,
                              description: Wording.t("plan.apply", count: @plan.counts[:remaining]),
                              **Approval.seal(arguments: "{}", names: Core.encode(lines)) }
          end
        end
      end
    end
  end
end
