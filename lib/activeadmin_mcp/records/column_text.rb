# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # The text that a column's type reads without loss. Active Record reads "abc" as 0, "7200" as no interval,
    # and "x, y" as a list of one empty string.
    class ColumnText
      # @rbs @type: untyped

      RANGE = /\A[\[(]"?([^,"]*)"?,\s*"?([^,"]*)"?[\])]\z/
      WHOLE_NUMBER = /\A[+-]?\d+(?:\.0*)?\z/
      NOT_JSON = "would be stored as a string, since the app does not read it as JSON."
      EXPECTED = {
        array: 'a list, such as ["a", "b"]', range: "a range, such as [1,10) or [2030-01-01,2030-02-01)",
        interval: "an ISO 8601 duration, such as PT1H30M", inet: "an IP address, or a network such as 10.0.0.0/8",
        cidr: "a network, such as 10.0.0.0/8", macaddr: "a MAC address", integer: "a whole number, without separators",
        decimal: "a number, such as 12.5", float: "a number, such as 12.5"
      }.freeze

      # The object or list that a text spells in JSON.
      #: (String) -> untyped
      def self.document(text)
        JSON.parse(text) if text.match?(/\A\s*[\[{]/)
      rescue JSON::ParserError
        nil
      end

      #: (untyped) -> void
      def initialize(type)
        @type = type
      end

      # False for a type that the app or a gem defines, which may read any text.
      #: () -> bool
      def stock_type? = @type.class.name.to_s.start_with?("ActiveModel::", "ActiveRecord::")

      #: () -> bool
      def array? = @type.class.name.to_s.end_with?("::Array")

      #: () -> bool
      def json? = %i[json jsonb].include?(kind)

      # False where the database refuses an empty string, or makes something else of it.
      #: () -> bool
      def takes_blank? = !%i[array enum macaddr].include?(kind)

      # Nil unless the type has a spelling of its own.
      #: (untyped) -> String?
      def of(value)
        case value
        when ActiveSupport::Duration then value.iso8601
        when Range then "[#{bound(value.begin)},#{bound(value.end)}#{value.exclude_end? ? ")" : "]"}"
        else @type.serialize(value) if %i[inet cidr].include?(kind)
        end
      end

      # What is typed into a text input for a value. A list is given as JSON, and typed as the database spells it.
      #: (untyped) -> untyped
      def input_for(value)
        list = ColumnText.document(value) if array? && value.is_a?(String)
        list.is_a?(Array) ? PG::TextEncoder::Array.new.encode(list) : value
      end

      # Why the column would hold nothing, or something else, for this text.
      #: (String) -> String?
      def problem(text)
        return if text.blank?
        return NOT_JSON if json? && ColumnText.document(text)
        return if json?

        "must be #{EXPECTED.fetch(kind, "in the format that describe_form's current has")}." unless reads?(text.strip)
      end

      private

      #: () -> Symbol?
      def kind
        return unless stock_type?
        return :array if array?

        @type.type.to_s.end_with?("range") ? :range : @type.type
      end

      #: (String) -> boolish
      def reads?(text)
        value = @type.cast(input_for(text))
        !value.nil? && @type.serializable?(value) && same_meaning?(input_for(text), value)
      rescue AppError => e
        AppError.expect(e) || false
      end

      #: (String, untyped) -> boolish
      def same_meaning?(text, value)
        case kind
        when :integer then !value.is_a?(Integer) || WHOLE_NUMBER.match?(text)
        when :decimal, :float then Float(text, exception: false)
        when :array then text.match?(/\A\{.*\}\z/m) && all_read?(PG::TextDecoder::Array.new.decode(text).flatten)
        when :range then range?(text)
        when :inet, :cidr then IPAddr.new(text[%r{[^/]*}]).to_i == value.to_i
        when :macaddr then text.delete(":.-").match?(/\A\h{12}\z/)
        else true
        end
      end

      #: (Array[String?]) -> bool
      def all_read?(items) = items.none? { |item| item && ColumnText.new(@type.subtype).problem(item) }

      #: (String) -> bool
      def range?(text)
        bounds = RANGE.match(text)&.captures or return false
        dates = %i[date datetime].include?(@type.subtype.type)
        all_read?(bounds) && (!dates || bounds.all?(/\A(?:\d{4}-\d\d-\d\d|\z)/))
      end

      #: (untyped) -> String
      def bound(value) = value.try(:infinite?) ? "" : Value.encode(value).to_s
    end
  end
end
