# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `limits.changed_records_per_hour`, summed from the audit trail.
      class RecordLimit
        # @rbs @call: ToolCall

        HOUR = 60 * 60

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () { () -> Answer } -> Answer
        def around
          limit = ActiveadminMcp.config.limits.changed_records_per_hour
          return yield unless limit && @call.writes? && AuditSql.changed_records(@call.agent.user, since:) >= limit

          # The gates come first, so that this tells nobody of a tool that is hidden from them.
          answer = @call.probe
          return answer unless @call.held

          wait = seconds_until_under(limit)
          Answer.refusal(:rate_limited, "This user has reached the limit of #{limit} changed records an hour. " \
                                        "Nothing was run. Reading still works. Try again in #{wait} seconds.",
                         retry_after: wait)
        end

        private

        #: () -> untyped
        def since = Time.now - HOUR

        #: (Integer) -> Integer
        def seconds_until_under(limit)
          calls = ActiveadminMcp::Call.of(@call.agent.user).where(created_at: since.., changed_records: 1..)
                                      .order(created_at: :desc).pluck(:created_at, :changed_records)
          total = 0
          decisive, = calls.find { |_, changed| (total += changed) >= limit }
          decisive ? [(decisive + HOUR - Time.now).ceil, 1].max : 1
        end
      end
    end
  end
end
