# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A column's values, from the driver to a result, without the objects that would be made only to be printed.
    class ColumnReader
      # @rbs @attribute: Attribute
      # @rbs @in_utc: untyped
      # @rbs @unchanged: untyped

      UNCHANGED = { text: String, integer: Integer }.freeze
      IN_ZONE = ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter

      #: (Attribute) -> void
      def initialize(attribute)
        @attribute = attribute
        type = attribute.type
        @unchanged = UNCHANGED[attribute.family] if ColumnText.new(type).stock_type?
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
    end
  end
end
