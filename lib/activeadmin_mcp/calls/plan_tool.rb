# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The base of the four tools for plans, which answer alike.
    class PlanTool < BuiltIn
      # @rbs @period: Plans::WorkPeriod?
      # @rbs @urls: Hash[String, String]

      PLAN = { plan: { required: true, read_as: :id } }.freeze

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
      #: (?Integer) -> Plan
      def find_plan(id = row_id("plan"))
        plan = Plan.uncached { Plan.find_by(id:, owner: agent.identity) }
        raise Refusal.new(:not_found, "This token has no such plan. Nothing was run.") unless plan&.place == agent.place
        return plan.tap(&:keep_alive) unless plan.lapsed?

        raise Refusal.new(:not_found, "This plan has lapsed, after an hour unused. #{plan.counts[:applied]} of its " \
                                      "items had been applied, and no more were run. Make a new plan.")
      end

      # Reports the plan that the block makes. A retry with the same key gets that plan, as it stands by then.
      #: () { () -> Plan } -> Answer
      def report_new
        key = IdempotencyKey.take_for(@call.key_digest, @call.digest) if @call.key
        return report_earlier if @call.key && !key

        plan = nil #: untyped
        begin
          plan = yield
        ensure
          plan ? key&.finish(plan.id.to_s, closed_itself_out: false) : key&.delete
        end
        report(checked(plan))
      end

      #: () -> Answer
      def report_earlier
        key = IdempotencyKey.uncached { IdempotencyKey.find_by(key_digest: @call.key_digest) }
        other = key && @call.digests.exclude?(key.call_digest)
        raise Refusal.new(:conflict, Safeguards::Idempotency::OTHER_ARGUMENTS) if other

        id = key&.result or raise Refusal.new(:conflict, Safeguards::Idempotency::UNFINISHED)
        report(checked(find_plan(id.to_i))).merge(replayed: true)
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
