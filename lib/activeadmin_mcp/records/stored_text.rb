# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # SQLite keeps dates and times as text that is nearly ISO 8601, and casting them is most of reading a row.
    module StoredText
      # Only days that every year has, since a cast would change any other.
      DAY = /(?:19|2\d)\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|
                               (?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)/x
      DATE = /\A#{DAY}\z/
      TIME = /\A#{DAY} (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.(?!000000)\d{6})?\z/
      READERS = %i[[] read_attribute].freeze
      ZONED = ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter

      # Nil unless the type and the way of reading are Active Record's own.
      #: (untyped, untyped) -> Regexp?
      def self.pattern_for(model, type)
        return unless Records.stock?(model, READERS)
        return DATE if type.instance_of?(ActiveRecord::Type::Date)

        TIME if type.instance_of?(ZONED) && type.__getobj__.instance_of?(ActiveRecord::Type::DateTime)
      end

      # Nil unless it is sure to be what the cast value would give.
      #: (untyped, String, Regexp) -> String?
      def self.read(record, name, pattern)
        stored = record.read_attribute_before_type_cast(name)
        return unless stored.is_a?(String) && pattern.match?(stored) && !record.send(:attribute_came_from_user?, name)
        return stored if pattern.equal?(DATE)

        stored.tr(" ", "T") << "Z" if ActiveRecord.default_timezone == :utc && Time.zone&.name == "UTC"
      end
    end
  end
end
