# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class ApplyPlan < PlanTool
        SKIP = { skip_problems: { type: :boolean } }.freeze

        declare "Run a plan. Call again while its status is running. No item runs twice.",
                position: 130, view: true, writes: true, destructive: true, params: Tools::Params[PLAN, SKIP]

        private

        #: () -> Answer
        def perform
          plan = checked(find_plan)
          return report(plan) if plan.finished_at || plan.stopped_by_person? || !plan.checked_at

          refusal = refusal_to_start(plan) unless plan.started_at
          return refusal.merge(plan: plan.id) if refusal

          Plans::Runner.new(plan, agent).run(period)
          report(plan)
        end

        #: (Plan) -> Answer?
        def refusal_to_start(plan)
          problems, ready = plan.counts.fetch_values(:skipped, :remaining) #: [Integer, Integer]
          refuse_problems(plan, problems) if problems.positive? && params["skip_problems"] != "true"
          return if ready.zero?

          Safeguards::RecordLimit.new(@call).refusal_of_plan(ready) ||
            Plans::Confirmation.new(plan, @call, @urls.fetch("approval")).refusal
        end

        #: (Plan, untyped) -> bot
        def refuse_problems(plan, count)
          first = plan.items.where(state: "problem").order(:position).limit(Refusal::MOST_DETAILS).to_a
          problems = Plans::ItemList.problems(plan, first, agent)
          message = "There are problems in #{count} of this plan's #{plan.items_count} items. Nothing was run. " \
                    "Make a new plan, or give skip_problems: true to run the rest."
          details = problems.map { |item, why| "Item #{item.position}: #{why["error"]}" }
          raise Refusal.new(:invalid_arguments, message, details)
        end
      end
    end
  end
end
