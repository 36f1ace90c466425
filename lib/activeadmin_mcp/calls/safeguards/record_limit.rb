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
          return yield unless @call.writes? && past?(1)

          # The gates come first, so that this tells nobody of a tool that is hidden from them.
          answer = @call.probe
          @call.held ? refusal("This user has reached the limit of #{limit} changed records an hour.", 1) : answer
        end

        # Nil if there is room for a plan of this many items.
        #: (Integer) -> Answer?
        def refusal_of_plan(count)
          return unless count.positive? && past?(count)

          why = "These #{count} items would take this user past the limit of #{limit} changed records an hour."
          count > limit ? Answer.refusal(:rate_limited, "#{why} Nothing was run. Plan fewer.") : refusal(why, count)
        end

        private

        #: () -> untyped
        def limit = ActiveadminMcp.config.limits.changed_records_per_hour

        #: (Integer) -> boolish
        def past?(more)
          limit && !@call.agent.person? && AuditSql.changed_records(@call.agent.user, since:) + more > limit
        end

        #: (String, Integer) -> Answer
        def refusal(why, more)
          wait = seconds_until_under(limit - more + 1)
          Answer.refusal(:rate_limited, "#{why} Nothing was run. Reading still works. Try again in #{wait} seconds.",
                         retry_after: wait)
        end

        #: () -> untyped
        def since = Time.now - HOUR

        #: (Integer) -> Integer
        def seconds_until_under(most)
          calls = ActiveadminMcp::Call.of(@call.agent.user).where(created_at: since.., changed_records: 1..)
                                      .order(created_at: :desc).pluck(:created_at, :changed_records)
          total = 0
          decisive, = calls.find { |_, changed| (total += changed) >= most }
          decisive ? [(decisive + HOUR - Time.now).ceil, 1].max : 1
        end
      end
    end
  end
end
