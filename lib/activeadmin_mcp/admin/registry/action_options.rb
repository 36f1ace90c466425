# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Reads `mcp:` from a ControllerAction or a BatchAction. Both keep unknown options and ignore them.
    module ActionOptions
      # @rbs @options: Hash[Symbol, untyped]

      attr_reader :mcp_location #: String?

      #: (*untyped) -> void
      def initialize(...)
        super
        @mcp_location = Dsl.call_site if mcp_options
      end

      #: () -> untyped
      def mcp_options = @options[:mcp]

      #: () -> untyped
      def mcp_condition = @options[:if]
    end
  end
end
