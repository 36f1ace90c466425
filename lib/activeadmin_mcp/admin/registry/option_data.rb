# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Turns a developer's options into data for the core, with a marker for what is not data.
    module OptionData
      MOST_RANGE_VALUES = 10_000

      #: (Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def self.written(declaration) = { options: of(declaration[:options]), location: declaration[:location] }

      #: (untyped) -> untyped
      def self.of(value)
        case value
        when String, Symbol, Numeric, true, false, nil then value
        when Hash then value.transform_values { |item| of(item) }
        when Array, Set then value.map { |item| of(item) }
        when Date, Time then value.iso8601
        when Range then countable?(value) ? value.to_a : opaque(value)
        else value.respond_to?(:call) ? { "$callable": required_arguments(value) } : opaque(value)
        end
      end

      # A Proc or Method, which can describe its own parameters.
      #: (untyped) -> untyped
      def self.signature(callable) = callable.respond_to?(:arity) ? callable : callable.method(:call)

      #: (untyped) -> Integer
      def self.required_arguments(callable)
        arity = signature(callable).arity
        arity.negative? ? -arity - 1 : arity
      end

      #: (untyped) -> bool
      def self.countable?(range) = range.begin.is_a?(Integer) && range.size <= MOST_RANGE_VALUES

      #: (untyped) -> Hash[Symbol, String]
      def self.opaque(value) = { "$ruby": value.class.to_s }
    end
  end
end
