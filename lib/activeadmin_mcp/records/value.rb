# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A value as JSON. Data loses nothing, and any other object is only the text that a page would draw of it.
    module Value
      DATA = %w[Numeric Symbol Range IPAddr ActiveSupport::Duration ActiveRecord::Point].freeze

      # The methods by which the admin names an object, in the order that it tries them.
      #: (Array[Symbol]) -> void
      def self.name_methods=(names)
        @name_methods = names
      end

      #: (untyped) -> untyped
      def self.encode(value)
        case value
        when String, Integer, Float, true, false, nil then value
        when Time, ActiveSupport::TimeWithZone then value.in_time_zone.iso8601(value.usec.zero? ? 0 : 6)
        when BigDecimal, Date then value.as_json
        when Hash then value.transform_values { |item| encode(item) }
        when Array, Set then value.map { |item| encode(item) }
        else data?(value) ? value.as_json : text(value)
        end
      end

      #: (untyped) -> String
      def self.text(object)
        names = (@name_methods || [:to_s]) - object.class.try(:reflections).to_h.keys.map(&:to_sym)
        text = object.public_send(names.find { |name| object.respond_to?(name) } || :to_s).to_s
        # Ruby's own `to_s` of a struct lists its members.
        text.start_with?("#<") ? object.class.name.to_s : text
      end

      #: (untyped) -> bool
      def self.data?(value) = value.class.ancestors.any? { |kind| DATA.include?(kind.name) }
      private_class_method :text, :data?
    end
  end
end
