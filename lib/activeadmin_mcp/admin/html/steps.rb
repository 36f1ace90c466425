# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The values that a number, date or time control's `step` allows.
      class Steps
        # @rbs @size: Rational
        # @rbs @type: String

        # Each type's default step, and its unit.
        TYPES = { "number" => [1, nil], "range" => [1, nil], "date" => [1, "day"], "month" => [1, "month"],
                  "week" => [1, "week"], "time" => [60, "second"], "datetime-local" => [60, "second"] }.freeze
        FIRST_DAY = Date.new(1970, 1, 1)

        # What it counts from, as the form spells it.
        attr_reader :start #: String?

        # Nil if any value will do.
        #: (Input) -> Steps?
        def self.of(input) = (new(input) if TYPES.key?(input.type) && !input.setting("step")&.casecmp?("any"))

        # A value in its type's unit, or nil if it is not of that type.
        #: (String, String?) -> Rational?
        def self.position(type, text)
          return if text.blank?
          # Through a float, as in a browser, which also bounds the exponent.
          return Float(text).then { |number| number.to_s.to_r if number.finite? } if %w[number range].include?(type)

          (type.include?("time") ? seconds(type, text) : days(type, text))&.to_r
        rescue ArgumentError
          nil
        end

        #: (String, untyped) -> untyped
        def self.seconds(type, text)
          date, clock = type == "time" ? [nil, text] : text.split(/[T ]/, 2)
          hours, minutes, seconds = clock.to_s.split(":").map(&:to_r)
          minutes && (((date ? days("date", date) : 0) * 86_400) + (hours * 3600) + (minutes * 60) + (seconds || 0))
        end

        # Or the weeks, or the months.
        #: (String, untyped) -> untyped
        def self.days(type, text)
          case type
          when "month" then Date.strptime(text, "%Y-%m").then { |date| ((date.year - 1970) * 12) + date.month - 1 }
          when "week" then (Date.strptime(text, "%G-W%V").jd - FIRST_DAY.monday.jd) / 7
          else Date.strptime(text, "%F", Date::GREGORIAN) - FIRST_DAY
          end
        end
        private_class_method :seconds, :days

        #: (Input) -> void
        def initialize(input)
          @type = input.type
          given = Steps.position("number", input.setting("step"))
          @size = given&.positive? ? given : TYPES.fetch(@type).first.to_r
          @start = %w[min value].map { |name| input.setting(name) }.find { |text| Steps.position(@type, text) }
          @start ||= "0" unless unit
        end

        #: (String) -> bool
        def include?(text)
          position = Steps.position(@type, text) or return false
          ((position - (Steps.position(@type, start) || 0)) % @size).zero?
        end

        #: () -> String
        def to_s = [@size.denominator == 1 ? @size.to_i : @size.to_f, unit&.pluralize(@size)].compact.join(" ")

        private

        #: () -> String?
        def unit = TYPES.fetch(@type).last
      end
    end
  end
end
