# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A filter's predicate, as the core has read it, turned into Arel.
    class Comparison
      # @rbs @every_value: bool
      # @rbs @negated: bool
      # @rbs @test: String

      PATTERNS = { "cont" => "%%%s%%", "start" => "%s%%", "end" => "%%%s" }.freeze
      ABSENCE = %w[null blank].freeze
      DATE_LENGTH = "YYYY-MM-DD".length

      #: (Array[untyped], every: bool) -> untyped
      def self.combine(nodes, every:)
        Arel::Nodes::Grouping.new(every ? Arel::Nodes::And.new(nodes) : Arel::Nodes::Or.new(nodes))
      end

      #: (test: String, negated: bool, every_value: bool) -> void
      def initialize(test:, negated:, every_value:)
        @test = test
        @negated = negated
        @every_value = every_value
      end

      #: (Attribute, Array[String]) -> untyped
      def on(attribute, values)
        nodes = if values.empty? then [flag(attribute)]
                elsif @test == "in" then [among(attribute, values)]
                else values.map { |value| compare(attribute, value) }
                end
        Comparison.combine(@negated ? nodes.map(&:not) : nodes, every: @every_value)
      end

      # Whether, on an association, it asks that no record there pass the opposite test. That is how
      # `warnings_id_null` finds those with no warnings, and `tags_name_not_eq` those without the tag.
      #: (collection: bool) -> bool
      def asks_for_none?(collection:) = ABSENCE.include?(@test) ? !@negated : collection && @negated

      #: () -> Comparison
      def opposite = Comparison.new(test: @test, negated: !@negated, every_value: !@every_value)

      private

      #: (Attribute) -> untyped
      def flag(attribute)
        column = attribute.column
        return column.eq(@test == "true") unless ABSENCE.include?(@test)

        null = column.eq(nil)
        @test == "blank" && attribute.family == :text ? null.or(attribute.text.eq(quoted(""))) : null
      end

      #: (Attribute, Array[String]) -> untyped
      def among(attribute, values)
        days, exact = values.partition { |value| day?(attribute, value) }
        listed = attribute.column.in(exact.map { |value| cast(attribute, value) })
        Comparison.combine([listed, *days.map { |day| compare_day(attribute.column, "eq", day) }], every: false)
      end

      #: (Attribute, String) -> untyped
      def compare(attribute, value)
        column = attribute.column
        return compare_day(column, @test, value) if day?(attribute, value)
        return column.public_send(@test, cast(attribute, value)) unless @test == "matches" || PATTERNS.key?(@test)

        pattern = @test == "matches" ? value : format(PATTERNS.fetch(@test), ActiveRecord::Base.sanitize_sql_like(value))
        attribute.text.matches(quoted(pattern), "\\")
      end

      #: (Attribute, String) -> bool
      def day?(attribute, value) = attribute.family == :datetime && value.length == DATE_LENGTH

      # A date stands for its whole day. As midnight, `lteq` would silently leave that day out.
      #: (untyped, String, String) -> untyped
      def compare_day(column, test, day)
        first, after = [0, 1].map { |days| (Date.iso8601(day, Date::GREGORIAN) + days).in_time_zone }
        case test
        when "eq" then column.gteq(first).and(column.lt(after))
        when "gt" then column.gteq(after)
        when "lteq" then column.lt(after)
        else column.public_send(test, first)
        end
      end

      # A number bypasses the column's type, which would round it or find it out of range.
      #: (Attribute, String) -> untyped
      def cast(attribute, value)
        case attribute.family
        when :integer then quoted(Integer(value, 10).then { |whole| whole.bit_length < 64 ? whole : BigDecimal(value) })
        when :number then quoted(BigDecimal(value))
        when :boolean then value == "true"
        when :datetime then Time.zone.iso8601(value)
        when :date, :time then attribute.type.cast(value)
        else attribute.literal(value)
        end
      end

      #: (untyped) -> untyped
      def quoted(value) = Arel::Nodes.build_quoted(value)
    end
  end
end
