# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class PlanUndo < PlanTool
        WHAT = { call: { read_as: :id, hint: "From a write's result, or history" }, plan: { read_as: :id } }.freeze

        declare "Plan the reverse of a call or a plan. Then call apply_plan.",
                position: 140, view: true, writes: true, params: WHAT

        private

        #: () -> Answer
        def perform
          given = params.slice("call", "plan").keys
          raise Refusal.invalid_arguments(["Give one of call and plan."]) unless given.one?

          name = given.fetch(0)
          report_new { Plans::Undo.new(agent, name, row_id(name)).create_plan }
        end
      end
    end
  end
end
