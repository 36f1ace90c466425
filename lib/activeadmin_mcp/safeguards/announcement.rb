# frozen_string_literal: true

module ActiveadminMcp
  module Safeguards
    # Tells the app's subscribers of every call.
    class Announcement
      # @rbs @call: Tools::Call

      EVENT = "call.activeadmin_mcp"

      #: (Tools::Call) -> void
      def initialize(call)
        @call = call
      end

      #: () { () -> Tools::Answer } -> Tools::Answer
      def around
        answer = nil #: untyped
        ActiveSupport::Notifications.instrument(EVENT, opening) do |payload|
          answer = yield
          payload.merge!(outcome: answer.outcome, effects: answer.effects, replayed: answer.replayed?)
        end
        answer
      rescue Fault => e
        # A subscriber's fault must not hide what the call did.
        answer ? Fault.report(e) || answer : raise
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
