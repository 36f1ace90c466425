# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A column's values, from the driver to a result, without the objects that would be made only to be printed.
    class ColumnReader
      # @rbs @attribute: Attribute
      # @rbs @in_utc: untyped
      # @rbs @unchanged: untyped

      # The types that give the driver's value back, with its class.
      UNCHANGED = { ActiveModel::Type::String => String, ActiveModel::Type::Integer => Integer }.freeze
      CASTS = %i[deserialize cast cast_value].freeze
      IN_ZONE = ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter

      #: (Attribute) -> void
      def initialize(attribute)
        @attribute = attribute
        type = attribute.type
        @unchanged = UNCHANGED.find { |stock, _| casts_like?(type, stock) }&.last
        zoned = type.instance_of?(IN_ZONE) && attribute.family == :datetime
        @in_utc = type.__getobj__ if zoned && Time.zone&.name == "UTC"
      end

      #: (untyped) -> untyped
      def call(raw)
        return raw if @unchanged && raw.instance_of?(@unchanged)

        time = @in_utc&.deserialize(raw)
        return time.xmlschema(time.usec.zero? ? 0 : 6) if time.instance_of?(Time) && time.utc?

        @attribute.encode(@attribute.type.deserialize(raw))
      end

      private

      #: (untyped, untyped) -> bool
      def casts_like?(type, stock)
        return true if type.instance_of?(stock)

        type.is_a?(stock) && CASTS.all? { |name| type.method(name).owner == stock.instance_method(name).owner }
      end
    end
  end
end
