# frozen_string_literal: true

module ActiveadminMcp
  class Configuration
    # Each check returns the value, or raises with the fix.
    module Checks
      private

      #: (untyped, untyped, String) { () -> boolish } -> untyped
      def expect(setting, value, expected)
        return value if yield

        raise ConfigurationError, "ActiveadminMcp: config.#{setting} must be #{expected}, not #{value.inspect}. " \
                                  "See config/initializers/activeadmin_mcp.rb."
      end

      #: (Symbol, untyped, Array[untyped]) -> untyped
      def one_of(setting, value, choices)
        expect(setting, value, "one of #{choices.map(&:inspect).join(", ")}") { choices.include?(value) }
      end

      #: (Symbol, untyped, Regexp, String) -> String
      def matching(setting, value, pattern, expected)
        expect(setting, value, expected) { value.is_a?(String) && pattern.match?(value) }
      end

      #: (Symbol, untyped, String) -> untyped
      def optional_callable(setting, value, example)
        expect(setting, value, "a callable such as #{example}") { value.nil? || value.respond_to?(:call) }
      end

      #: (Symbol, Array[untyped], String) -> Array[Symbol]
      def names(setting, list, expected)
        expect(setting, list, expected) { list.any? && list.all? { |name| name in String | Symbol } }
        list.map(&:to_sym).uniq
      end

      #: (Symbol, Array[untyped]) -> Array[untyped]
      def secret_names(setting, list)
        expect(setting, list, "names and Regexps") { list.all? { |name| name in String | Symbol | Regexp } }
        expect(setting, list, "Regexps without lookaround or backreferences") { compiles?(list.grep(Regexp)) }
      end

      #: (Array[untyped]) -> boolish
      def compiles?(patterns)
        patterns.empty? || Core::SecretRule.new(patterns)
      rescue Native::Error
        false
      end
    end
  end
end
