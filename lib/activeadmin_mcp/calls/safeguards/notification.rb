# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # Tells the app's subscribers of every call.
      class Notification
        # @rbs @call: ToolCall

        EVENT = "call.activeadmin_mcp"

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () { () -> Answer } -> Answer
        def around
          answer = nil #: untyped
          ActiveSupport::Notifications.instrument(EVENT, opening) do |payload|
            answer = yield
            payload.merge!(outcome: answer.outcome, effects: answer.effects, replayed: answer.replayed?)
          end
          answer
        rescue AppError => e
          # A subscriber's fault must not hide what the call did.
          answer ? AppError.report(e) || answer : raise
        end

        private

        #: () -> Hash[Symbol, untyped]
        def opening
          { tool: @call.name.truncate(64), user: @call.agent.user, token: @call.agent.token, dry_run: @call.dry_run?,
            outcome: "failed" }
        end
      end
    end
  end
end
