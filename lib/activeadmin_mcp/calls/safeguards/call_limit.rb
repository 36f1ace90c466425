# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `limits.calls_per_minute`, counted for each minute of the clock.
      class CallLimit
        # @rbs @call: ToolCall

        # For when Rails.cache cannot count.
        OWN_COUNTS = ActiveSupport::Cache::MemoryStore.new(size: 1024 * 1024)

        # Nil where the store keeps nothing or is down.
        #: (String, Integer) -> Integer?
        def self.count_in_cache(key, seconds)
          Rails.cache.increment(key, 1, expires_in: seconds)
        rescue AppError => e
          AppError.report(e)
        end

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () { () -> Answer } -> Answer
        def around
          limit = ActiveadminMcp.config.limits.calls_per_minute or return yield
          minute, second = Time.now.to_i.divmod(60)
          wait = 60 - second
          return yield if count("calls", minute, wait + 1) <= limit

          # One row stands for all of this minute's, or a loop would fill the trail.
          Audit.new(@call).record_flood if @call.writes? && count("floods", minute, wait + 1) == 1
          Answer.refusal(:rate_limited, "More than #{limit} calls were made this minute. Nothing was run. " \
                                        "Try again in #{wait} seconds.", retry_after: wait)
        end

        private

        # The keys come round again each hour, because a file store never removes an expired one.
        #: (String, Integer, Integer) -> Integer
        def count(kind, minute, seconds)
          key = "activeadmin_mcp/#{kind}/#{@call.agent.identity}/#{minute % 60}"
          CallLimit.count_in_cache(key, seconds) || OWN_COUNTS.increment(key, 1, expires_in: seconds)
        end
      end
    end
  end
end
