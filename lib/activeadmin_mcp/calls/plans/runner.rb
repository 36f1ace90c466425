# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The running of a plan's items, in order and one at a time, as far as one request has time for. Requests that
      # race take turns, since each starts only the first item that is unfinished.
      class Runner
        # @rbs @agent: Admin::Agent
        # @rbs @foreign_keys: Admin::Gates::Cascade::ForeignKeys
        # @rbs @plan: Plan

        FAILURES_IN_A_ROW = 5
        PAUSE = 0.2
        # No item is taken for dead sooner, however short `work_seconds` is.
        LEAST_PATIENCE = 10
        DIED = "It started, and its process died midway or has still not finished. It will not be run again. " \
               "Read the record to see what it did."
        UNHEARD = "Its call ended, but what the app said was lost. Read the record to see what it did."

        #: (Plan, Admin::Agent) -> void
        def initialize(plan, agent)
          @plan = plan
          @agent = agent
          @foreign_keys = Admin::Gates::Cascade::ForeignKeys.new
        end

        # At least one item is tried, so that each request moves on.
        #: (WorkPeriod) -> void
        def run(period)
          @plan.start
          0.step do |turn|
            item = next_item or return @plan.finish
            break if (turn.positive? && period.over?) || @plan.stopped_now?

            item.state == "running" ? wait_for(item) : apply(item)
          end
          @plan.reload
        end

        private

        #: () -> PlanItem?
        def next_item = PlanItem.uncached { @plan.items.where(state: PlanItem::UNFINISHED).order(:position).first }

        #: (PlanItem) -> void
        def apply(item)
          agent = @agent.renewed
          return @plan.stop("access") unless agent&.may_write?
          return unless item.start

          run = ItemRun.new(item, agent, @foreign_keys).tap(&:perform)
          reason = run.reason_to_stop
          Record.afterwards { run.store } unless reason && run.without_effect? && item.put_back
          return @plan.stop(reason) if reason

          stop_after_failures(item) if run.failed?
        end

        #: (PlanItem) -> void
        def stop_after_failures(item)
          last = @plan.items.where(position: (@plan.stopped_at_item + 1)..item.position).where.not(state: "problem")
                      .order(position: :desc).limit(FAILURES_IN_A_ROW).pluck(:state)
          @plan.stop("failures", at_item: item.position) if last.grep(/failed|died/).size == FAILURES_IN_A_ROW
        end

        # Nothing but time tells a process that has died from one that is slow.
        #: (PlanItem) -> void
        def wait_for(item)
          patience = [ActiveadminMcp.config.limits.work_seconds || 20, LEAST_PATIENCE].max
          return sleep(PAUSE) if item.started_at > Time.now - patience

          call = ActiveadminMcp::Call.where(plan_id: @plan.id, plan_item: item.position)
                                     .where(created_at: item.started_at..).last
          state, why = ending_of(call)
          stop_after_failures(item) if item.abandon(state, call_id: call&.id, why:)
        end

        # It may have died between completing its audit row and its own.
        #: (untyped) -> [String, Hash[Symbol, untyped]?]
        def ending_of(call)
          return ["died", { code: "failed", error: DIED }] unless call&.outcome
          return ["failed", { code: call.outcome, error: UNHEARD }] unless call.outcome == "ok"
          return ["applied", nil] if Trail.outcome_of(call) == "ok" && !call.remark

          ["unconfirmed", { code: "unconfirmed", error: UNHEARD }]
        end
      end
    end
  end
end
