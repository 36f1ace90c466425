# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's actions for approvals.
    module ApprovalActions
      #: () -> void
      def approval
        approval = find_mine(Approval) or return show_missing
        plan = approval.plan_id && mine(Plan).find_by(id: approval.plan_id)
        return show_plan(plan) if plan

        show("approval", Wording.t("approval.title"), view: ApprovalView.new(approval, mcp_user, request))
      end

      #: () -> void
      def approve
        decide("approved") do |approval|
          next false unless ApprovalView.token_works?(approval, mcp_user) && approval.approve

          Plan.find_by(id: approval.plan_id)&.keep_alive
          true
        end
      end

      #: () -> void
      def reject = decide("rejected", &:reject)

      private

      # A second press of the same button changes nothing, and is no mistake.
      #: (String) { (untyped) -> bool } -> void
      def decide(state)
        approval = find_mine(Approval) or return show_missing
        flash[:alert] = Wording.t("approval.too_late") unless yield(approval) || approval.state == state
        redirect_to({ action: :approval, id: approval.id }, status: :see_other)
      end
    end
  end
end
