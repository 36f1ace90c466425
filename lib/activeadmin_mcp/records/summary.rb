# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Groups and their metrics, worked out by the database.
    class Summary
      # @rbs @groups: Array[Hash[Symbol, untyped]]
      # @rbs @metrics: Array[Hash[Symbol, untyped]]
      # @rbs @relation: untyped

      FUNCTIONS = { "sum" => :sum, "avg" => :average, "min" => :minimum, "max" => :maximum }.freeze
      AVERAGE_DIGITS = 10

      # Each group and metric has a `key`, an `attribute` and an `operation`.
      #: (Rows, groups: Array[Hash[Symbol, untyped]], metrics: Array[Hash[Symbol, untyped]]) -> void
      def initialize(rows, groups:, metrics:)
        @relation = rows.once
        @groups = groups
        @metrics = metrics
      end

      #: (offset: Integer, limit: Integer) -> Array[Hash[String, untyped]]
      def page(offset:, limit:)
        rows = @relation.klass.with_connection do |connection|
          connection.select_rows(query(connection).offset(offset).limit(limit).arel, "#{@relation.klass.name} Summary")
        end
        rows.map { |row| (@groups + @metrics).zip(row).to_h { |column, raw| [column[:key], value(column, raw)] } }
      end

      private

      #: (untyped) -> untyped
      def query(connection)
        terms = @groups.map do |group|
          attribute, unit = group.values_at(:attribute, :operation)
          unit ? Arel.sql(Period.new(@relation, attribute, connection).sql(unit)) : attribute.column
        end
        selected = @relation.select(*terms, *@metrics.map { |metric| measure(metric, connection) })
        # Databases disagree about where NULL sorts.
        terms.empty? ? selected : selected.group(*terms).order(terms.flat_map { |term| [term.eq(nil), term.asc] })
      end

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def measure(metric, connection)
        column = metric[:attribute]&.column or return Arel.star.count
        # MariaDB gives an average only four more decimal places than its values have.
        column += Arel.sql("0.#{"0" * Float::DIG}") if metric[:operation] == "avg" && connection.try(:mariadb?)
        column.public_send(FUNCTIONS.fetch(metric[:operation]))
      end

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def value(column, raw)
        attribute = column[:attribute]
        case column[:operation]
        when "count" then raw
        when "sum" then sum(attribute.type, raw || 0)
        when "avg" then raw && (attribute.type.type == :decimal ? decimal(raw, AVERAGE_DIGITS) : raw.to_f)
        when "min", "max", nil then attribute.from_database(raw)
        else raw&.to_s
        end
      end

      # Not through the column's type, whose precision a sum can exceed. SQLite adds decimals as floats.
      #: (untyped, untyped) -> untyped
      def sum(type, raw)
        return decimal(raw, type.scale || AVERAGE_DIGITS) if type.type == :decimal

        type.type == :integer ? raw.to_i : raw.to_f
      end

      #: (untyped, Integer) -> String
      def decimal(raw, digits) = BigDecimal(raw.to_s).round(digits, :half_up).to_s("F")
    end
  end
end
