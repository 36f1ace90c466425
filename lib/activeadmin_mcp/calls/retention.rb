# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # What pruning takes of the history and of plans.
    module Retention
      # Gives the number of calls whose values were cleared.
      #: () -> Integer
      def self.clear_values
        # An item that will never run may still hold a password.
        items_of(Plan.expired).where.not(arguments: nil).in_batches.update_all(arguments: nil)
        old = Plan.expired.where(created_at: ..ActiveadminMcp.config.history_days.days.ago)
        items_of(old).where.not(details: nil).in_batches.update_all(details: nil, problem: nil)
        old.where.not(summary: nil).in_batches.update_all(summary: nil)
        ActiveadminMcp::Call.past_history.where.not(history: nil).in_batches.update_all(history: nil)
      end

      # A plan stays for as long as the audit trail has one of its calls.
      #: () -> Hash[String, untyped]
      def self.doomed_plans
        plans = Plan.expired.where.not(id: ActiveadminMcp::Call.where.not(plan_id: nil).select(:plan_id))
        { "items of lapsed plans" => items_of(plans), "lapsed plans" => plans }
      end

      #: (untyped) -> untyped
      def self.items_of(plans) = PlanItem.where(plan_id: plans.select(:id))
      private_class_method :items_of
    end
  end
end
