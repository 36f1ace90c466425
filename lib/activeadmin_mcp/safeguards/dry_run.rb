# frozen_string_literal: true

module ActiveadminMcp
  module Safeguards
    # `dry_run: true`. A preview keeps nothing, so it needs no approval.
    class DryRun
      # @rbs @call: Tools::Call

      NOT_PREVIEWED = "after_commit callbacks were not run, so any jobs, mail or writes of theirs are not in effects."

      #: (Tools::Call) -> void
      def initialize(call)
        @call = call
      end

      #: () -> Tools::Answer
      def answer = hold { @call.attempt(Checkpoint.open) }

      # Keeps nothing of the attempt that the block makes.
      #: () { (Effects::Preview) -> Tools::Answer } -> Tools::Answer
      def hold
        Effects::Preview.run do |preview|
          answer = yield preview
          answer.merge(dry_run: true, not_previewed: (NOT_PREVIEWED if preview.awaits_commit?))
        end
      ensure
        # A later call in the same JSON-RPC batch must not act as the user whom the preview made.
        Safeguards.afterwards { @call.agent.user.try(:reload) }
      end
    end
  end
end
