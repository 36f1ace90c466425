# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The base of the four tools for plans, which answer alike.
    class PlanTool < BuiltIn
      # @rbs @period: Plans::WorkPeriod?
      # @rbs @urls: Hash[String, String]

      PLAN = { plan: { required: true, read_as: :id, hint: "From plan_changes or plan_undo" } }.freeze

      #: () -> bool
      def self.for_readers? = false

      #: (Admin::Registration) -> String?
      def self.obstacle(registration)
        "it has nothing to plan" if Plans::Request.tools_for(registration).empty?
      end

      private

      #: () -> Plans::WorkPeriod
      def period = @period ||= Plans::WorkPeriod.new

      #: () -> void
      def admit
        period
        agent.inside do |context|
          Tools::ResourceFinder.new(context).admitted do |visit, _|
            @urls ||= %w[plan approval].index_with { |action| visit.controller.mcp_url(action) }
          end
        end
        raise Refusal.turned_away unless @urls
      end

      # The same for another token's or another tenant's as for none.
      #: () -> Plan
      def find_plan
        plan = Plan.uncached { Plan.find_by(id: row_id("plan"), owner: agent.identity) }
        raise Refusal.new(:not_found, "This token has no such plan. Nothing was run.") unless plan&.place == agent.place
        return plan.tap(&:keep_alive) unless plan.lapsed?

        raise Refusal.new(:not_found, "This plan has lapsed, after an hour unused. #{plan.counts[:applied]} of its " \
                                      "items had been applied, and no more were run. Make a new plan.")
      end

      #: (Plan) -> Plan
      def checked(plan) = plan.tap { Plans::Checker.new(plan, agent).run(period) }

      #: (Plan, ?offset: Integer?) -> Answer
      def report(plan, offset: nil)
        url = Admin::McpPage.with_id(@urls.fetch("plan"), plan.id)
        Answer.of(Plans::Report.new(plan, agent.renewed, url).result(offset))
      end
    end
  end
end
