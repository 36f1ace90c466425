# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Tells a patch in someone else's class that this thread or fiber is inside one of our blocks.
    module Marker
      #: [T] (Symbol, untyped) { () -> T } -> T
      def self.with(key, value)
        outer = ActiveSupport::IsolatedExecutionState[key]
        begin
          ActiveSupport::IsolatedExecutionState[key] = value
          yield
        ensure
          ActiveSupport::IsolatedExecutionState[key] = outer
        end
      end
    end
  end
end
