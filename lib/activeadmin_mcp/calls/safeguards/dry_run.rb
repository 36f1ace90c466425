# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `dry_run: true`. A preview keeps nothing, so it needs no approval.
      class DryRun
        # @rbs @call: ToolCall

        NOT_PREVIEWED = "after_commit callbacks were not run, so any jobs, mail or writes of theirs are not in effects."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () -> Answer
        def answer = hold { @call.attempt(Admin::Writing::Checkpoint.open) }

        # Keeps nothing of the attempt that the block makes.
        #: () { (Effects::Sandbox) -> Answer } -> Answer
        def hold
          @call.agent.in_sandbox(:dry_run) do |sandbox|
            answer = yield sandbox
            answer.merge(dry_run: true, not_previewed: (NOT_PREVIEWED if sandbox.awaits_commit?))
          end
        end
      end
    end
  end
end
