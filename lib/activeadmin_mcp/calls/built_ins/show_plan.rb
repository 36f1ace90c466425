# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class ShowPlan < PlanTool
        declare "List a plan's items, and go on checking it.",
                position: 120, view: true, params: Tools::Params[PLAN, :offset]

        private

        #: () -> Answer
        def perform = report(checked(find_plan), offset:)
      end
    end
  end
end
