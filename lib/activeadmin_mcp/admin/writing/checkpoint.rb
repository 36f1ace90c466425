# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The last check of one attempt, inside its visit: after the gates, and before the body.
      class Checkpoint
        # @rbs @clears: untyped

        # Set if the attempt passed every gate and was stopped here.
        attr_reader :held #: PendingWrite?

        #: () -> Checkpoint
        def self.open = new { true }

        # For finding out whether a call would be allowed.
        #: () -> Checkpoint
        def self.closed = new { false }

        #: () { (PendingWrite) -> boolish } -> void
        def initialize(&clears)
          @clears = clears
        end

        #: (PendingWrite) -> void
        def pass(proposal)
          return if @clears.call(proposal)

          @held = proposal
          raise Refusal.new(:refused, "The call was held.")
        end
      end
    end
  end
end
