# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # SQL for the first date of a day, week, month or year, in the app's time zone.
    class Period
      # @rbs @attribute: Attribute
      # @rbs @column: String
      # @rbs @connection: untyped
      # @rbs @relation: untyped

      #: (untyped, Attribute, untyped) -> void
      def initialize(relation, attribute, connection)
        @relation = relation
        @attribute = attribute
        @connection = connection
        @column = connection.visitor.compile(attribute.column)
      end

      # `unit` is one of the four that the core lets through.
      #: (String) -> String
      def sql(unit)
        case @connection.adapter_name
        when /postg/i then postgresql(unit)
        when /sqlite/i then sqlite(unit)
        when /mysql|trilogy/i then mysql(unit)
        else raise Refusal.invalid_arguments(["group_by: periods work on PostgreSQL, SQLite and MariaDB only."])
        end
      end

      private

      #: (String) -> String
      def postgresql(unit)
        local = postgresql_local_time
        return "CAST(date_trunc('#{unit}', #{local}) AS date)" unless unit == "week"

        "(CAST(#{local} AS date) - (CAST(EXTRACT(DOW FROM #{local}) AS integer) + #{7 - first_weekday}) % 7)"
      end

      #: () -> String
      def postgresql_local_time
        zone = @connection.quote(Time.zone.tzinfo.identifier)
        return "(#{@column} AT TIME ZONE #{zone})" if @attribute.sql_type.include?("with time zone")

        stored_in_utc? ? "(#{@column} AT TIME ZONE 'UTC' AT TIME ZONE #{zone})" : "CAST(#{@column} AS timestamp)"
      end

      #: (String) -> String
      def sqlite(unit)
        week = ["'-6 days'", "'weekday #{first_weekday}'"]
        steps = { "day" => [], "week" => week }.fetch(unit, ["'start of #{unit}'"])
        # Without its fraction, which SQLite would round up into the next day.
        "date(#{["substr(#{@column}, 1, 19)", "(#{utc_offset}) || ' seconds'", *steps].join(", ")})"
      end

      #: (String) -> String
      def mysql(unit)
        day = "DATE(#{@column} + INTERVAL (#{utc_offset}) SECOND)"
        return day if unit == "day"

        days_into = { "week" => "(DAYOFWEEK(#{day}) + #{6 - first_weekday}) % 7", "month" => "DAYOFMONTH(#{day}) - 1",
                      "year" => "DAYOFYEAR(#{day}) - 1" }
        "(#{day} - INTERVAL (#{days_into.fetch(unit)}) DAY)"
      end

      # In seconds. SQLite knows no time zones, and MariaDB none until they are loaded, so each change of the clocks
      # within the data is spelled out.
      #: () -> String
      def utc_offset
        return "0" unless stored_in_utc?

        zone = Time.zone.tzinfo
        first, last = span
        changes = first.to_i < last.to_i ? zone.transitions_up_to(last + 1, first) : [] #: Array[untyped]
        branches = changes.map do |change|
          "WHEN #{@column} < #{@connection.quote(change.at.to_time)} THEN #{shift(change.previous_offset)}"
        end
        latest = shift(zone.period_for(last || Time.now).offset)
        branches.empty? ? latest : "CASE #{branches.join(" ")} ELSE #{latest} END"
      end

      #: () -> Array[untyped]
      def span
        ends = @connection.select_rows(@relation.select(@attribute.column.minimum, @attribute.column.maximum).arel)
        ends.first.map { |time| @attribute.type.deserialize(time)&.utc }
      end

      #: (untyped) -> String
      def shift(offset) = offset.observed_utc_offset.to_s

      #: () -> bool
      def stored_in_utc? = @attribute.family == :datetime && @connection.default_timezone == :utc

      #: () -> Integer
      def first_weekday = Date::DAYNAMES.index(Date.beginning_of_week.to_s.capitalize).to_i
    end
  end
end
