# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Whether Ransack would read a filter's value as its caller meant it.
      module RansackValue
        NUMBERS = { integer: /\A[+-]?\d+\z/, decimal: /\A[+-]?\d*\.?\d+\z/, float: /\A[+-]?\d*\.?\d+\z/ }.freeze
        # The predicates for which a day and its midnight differ.
        WHOLE_DAY = /\A(?:not_)?(?:eq|in|lteq|gt)(?:_any|_all)?\z/
        MOMENT = /\A\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]* ?(?:Z|UTC|[+-][\d:]+)?)?\z/
        TIMES = %i[date datetime time].freeze

        #: (untyped) -> String
        def self.advice(condition) = TIMES.include?(condition.default_type) ? " Write a real date, as YYYY-MM-DD." : ""

        # Values that Ransack would take, but in another sense than `query` gives them.
        #: (untyped, untyped) -> String?
        def self.misreading(condition, value)
          if wildcard?(condition)
            "holds % or _, which this filter would take for a wildcard."
          elsif condition.predicate.wants_array && value.is_a?(String) && value.match?(/[,\[]/)
            "must be a list."
          elsif condition.default_type == :datetime && condition.predicate_name.match?(WHOLE_DAY) &&
                Array(value).any?(/\A[\d-]{10}\z/)
            "needs a time, as in 2026-03-04T23:59:59, since this filter would read a date as its midnight."
          end
        end

        #: (untyped, untyped) -> bool
        def self.castable?(condition, value)
          return false if value.is_a?(Array) && !condition.predicate.wants_array

          condition.attributes.product(condition.values).all? do |attribute, given|
            type = condition.predicate.type || attribute.type
            names = enum_values(attribute) unless condition.predicate.type
            names ? names.include?(given.value) : !given.cast(type).nil? && exact?(type, given.value.to_s.strip)
          end
        end

        # An enum's names and its stored values.
        #: (untyped) -> Array[String]?
        def self.enum_values(attribute)
          attribute.klass.defined_enums[attribute.attr_name]&.flatten&.map(&:to_s) unless attribute.ransacker
        end

        #: (Symbol?, String) -> bool
        def self.exact?(type, text)
          return NUMBERS.fetch(type, //).match?(text) unless TIMES.include?(type)

          year, month, day = text.split(/\D/, 4).map(&:to_i)
          MOMENT.match?(text) && Date.valid_date?(year.to_i, month.to_i, day.to_i)
        end

        # Ransack escapes them for PostgreSQL and MySQL only.
        #: (untyped) -> bool
        def self.wildcard?(condition)
          condition.predicate_name.match?(/cont|start|end/) && Ransack::Constants.escape_wildcards("%") == "%" &&
            condition.values.any? { |given| given.value.to_s.match?(/[%_]/) }
        end

        private_class_method :enum_values, :exact?, :wildcard?
      end
    end
  end
end
