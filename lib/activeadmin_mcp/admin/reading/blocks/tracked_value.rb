# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # What a column's block is given in the place of a value. Any use of it ends the trial, since the block could
        # then mask it. Only a helper that shows it whole may be handed it.
        class TrackedValue < BasicObject
          # @rbs @trial: Trial

          undef_method :==, :!=, :!

          #: (Trial) -> void
          def initialize(trial)
            @trial = trial
          end

          #: (*untyped) -> untyped
          def method_missing(*) = @trial.stop

          #: (*untyped) -> bool
          def respond_to_missing?(*) = @trial.stop
        end
      end
    end
  end
end
