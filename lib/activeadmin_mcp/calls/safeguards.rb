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
            # Such a tool writes nothing itself. Each of a plan's items comes through `run_item`.
            next BuiltIn.answer(call) if BuiltIn.covers?(call)

            audit = Audit.new(call)
            audit.around do
              # Before the rest, because a replay changes nothing and needs no second approval.
              Idempotency.new(call).around { audit.with_id(FileLinks.new(call).add_to(run_once(call))) }
            end
          end
        end
      end

      # The plan stands in for a key and an approval, and has been counted as one call.
      #: (ToolCall, Admin::Writing::Checkpoint) -> Answer
      def self.run_item(call, checkpoint)
        Notification.new(call).around do
          Audit.new(call).around do
            RecordLimit.new(call).around { VersionClaim.new(call).around { call.attempt(checkpoint) } }
          end
        end
      end

      #: (ToolCall) -> Answer
      def self.run_once(call)
        RecordLimit.new(call).around do
          next DryRun.new(call).answer if call.dry_run?

          VersionClaim.new(call).around { Confirmation.new(call).answer }
        end
      end
      private_class_method :run_once
    end
  end
end
