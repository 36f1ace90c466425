# frozen_string_literal: true

module ActiveadminMcp
  # A value for this thread or fiber, by which a patch in someone else's class knows that it is inside our block.
  class LocalState
    # @rbs @key: Symbol

    #: (Symbol) -> void
    def initialize(name)
      @key = :"activeadmin_mcp_#{name}"
    end

    #: () -> untyped
    def value = ActiveSupport::IsolatedExecutionState[@key]

    # It lasts until the enclosing `with` ends.
    #: (untyped) -> void
    def value=(value)
      ActiveSupport::IsolatedExecutionState[@key] = value
    end

    #: [T] (untyped) { () -> T } -> T
    def with(inner)
      outer = value
      begin
        self.value = inner
        yield
      ensure
        self.value = outer
      end
    end
  end
end
