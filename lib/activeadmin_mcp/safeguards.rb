# frozen_string_literal: true

module ActiveadminMcp
  # What stands between a call and its body. Their own rows are written outside the app's code, so that
  # no transaction or tenant of the app's can hide or undo them.
  module Safeguards
    #: (Tools::Call) -> Tools::Answer
    def self.run(call)
      Announcement.new(call).around do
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

    # For bookkeeping after the body, whose failure must not lose the account of what the body did.
    # A database that has restarted is waited for.
    #: () { () -> void } -> void
    def self.afterwards
      waits = [0, 0.5, 1, 2]
      begin
        Record.with_connection(&:verify!) if waits.first != 0
        yield
      rescue ActiveRecord::ConnectionFailed, ActiveRecord::ConnectionNotEstablished => e
        wait = waits.shift or return Fault.report(e)
        sleep(wait)
        retry
      end
    rescue Fault => e
      Fault.report(e)
    end
  end
end

require_relative "safeguards/announcement"
require_relative "safeguards/audit"
require_relative "safeguards/call_limit"
require_relative "safeguards/checkpoint"
require_relative "safeguards/confirmation"
require_relative "safeguards/dry_run"
require_relative "safeguards/idempotency"
require_relative "safeguards/logged_arguments"
require_relative "safeguards/proposal"
require_relative "safeguards/record_limit"
require_relative "safeguards/trail"
require_relative "safeguards/version_claim"
