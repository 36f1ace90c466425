# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The checks that stand between a call and its body. Their own rows are written outside the app's code, so that
    # no transaction or tenant of the app's can hide or undo them.
    module Safeguards
      #: (ToolCall) -> Answer
      def self.run(call)
        Notification.new(call).around do
          CallLimit.new(call).around do
            Audit.new(call).around do
              # Before the rest, because a replay changes nothing and needs no second approval.
              Idempotency.new(call).around do
                RecordLimit.new(call).around do
                  next DryRun.new(call).answer if call.dry_run?

                  VersionClaim.new(call).around { Confirmation.new(call).answer }
                end
              end
            end
          end
        end
      end
    end
  end
end
