# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The last check of one attempt, inside its visit: after the gates, and before the body.
      class Checkpoint
        # @rbs @baseline: Records::Baseline?
        # @rbs @clears: untyped
        # @rbs @purpose: Symbol

        # Set if the attempt passed every gate and was stopped here.
        attr_reader :held #: PendingWrite?

        #: () -> Checkpoint
        def self.open = new { true }

        # For finding out whether a call would be allowed.
        #: () -> Checkpoint
        def self.closed = new(:probe) { false }

        # An item of a plan has the `purpose` :check or :apply, and may have a `baseline`.
        #: (?Symbol, ?baseline: Records::Baseline?) { (PendingWrite) -> boolish } -> void
        def initialize(purpose = :call, baseline: nil, &clears)
          @purpose = purpose
          @baseline = baseline
          @clears = clears
        end

        # Whether even a write that would change nothing must come here.
        #: () -> bool
        def checking? = @purpose == :check

        # Whether the caller will see the whole result.
        #: () -> bool
        def answers? = %i[call probe].include?(@purpose)

        # Whether the attempt is only to find out if the gates would pass.
        #: () -> bool
        def closed? = @purpose == :probe

        # Raises if the record has changed in what the call was planned on.
        #: (Registration, untyped) -> void
        def check_baseline(registration, record) = @baseline&.check(registration.model, record)

        #: (PendingWrite) -> void
        def pass(proposal)
          check_baseline(proposal.registration, proposal.preview.subjects.first)
          return if @clears.call(proposal)

          @held = proposal
          raise Refusal.new(:refused, "The call was held.")
        end
      end
    end
  end
end
