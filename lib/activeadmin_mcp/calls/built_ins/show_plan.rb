# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class ShowPlan < PlanTool
        declare "List a plan's items and problems. While its status is checking, this goes on checking.",
                position: 120, params: Tools::Params[PLAN, :offset]

        private

        #: () -> Answer
        def perform = report(checked(find_plan), offset:)
      end
    end
  end
end
