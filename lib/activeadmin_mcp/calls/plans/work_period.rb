# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The `limits.work_seconds` for which one request works on a plan.
      class WorkPeriod
        # @rbs @ends: Float?

        #: (?untyped) -> void
        def initialize(seconds = ActiveadminMcp.config.limits.work_seconds)
          @ends = seconds && (Deadline.now + seconds)
        end

        #: () -> boolish
        def over? = @ends&.then { |ends| Deadline.now >= ends }
      end
    end
  end
end
