# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A stored value as JSON that loses nothing.
    module Value
      #: (untyped) -> untyped
      def self.encode(value)
        case value
        when String, Integer, Float, true, false, nil then value
        when Time, ActiveSupport::TimeWithZone then value.in_time_zone.iso8601(value.usec.zero? ? 0 : 6)
        when Hash then value.transform_values { |item| encode(item) }
        when Array then value.map { |item| encode(item) }
        else value.as_json
        end
      end
    end
  end
end
