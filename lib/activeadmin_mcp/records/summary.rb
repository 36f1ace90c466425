# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Groups and their metrics, worked out by the database.
    class Summary
      # @rbs @groups: Array[Hash[Symbol, untyped]]
      # @rbs @metrics: Array[Hash[Symbol, untyped]]
      # @rbs @order: Array[Hash[Symbol, untyped]]
      # @rbs @relation: untyped

      FUNCTIONS = { "sum" => :sum, "avg" => :average, "min" => :minimum, "max" => :maximum }.freeze
      AVERAGE_DIGITS = 10

      # Each group and metric has a `key`, an `attribute` and an `operation`. Each term of `order` names a `key`.
      #: (Rows, groups: Array[untyped], metrics: Array[untyped], order: Array[untyped]) -> void
      def initialize(rows, groups:, metrics:, order:)
        @relation = rows.once.joins(groups.filter_map { |group| group[:attribute].join }.uniq)
        @groups = groups
        @metrics = metrics
        @order = order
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
        terms = @groups.to_h { |group| [group[:key], term(group, connection)] }
        columns = terms.merge(@metrics.to_h { |metric| [metric[:key], measure(metric, connection)] })
        selected = @relation.select(*columns.values)
        terms.empty? ? selected : selected.group(*terms.values).order(orders(columns))
      end

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def term(group, connection)
        attribute, unit = group.values_at(:attribute, :operation)
        unit ? Arel.sql(Period.new(@relation, attribute, connection).sql(unit)) : attribute.column
      end

      # The groups' own keys break ties. NULL comes last, since databases disagree about where it sorts.
      #: (Hash[String, untyped]) -> Array[untyped]
      def orders(columns)
        (@order + @groups).uniq { |sort| sort[:key] }.flat_map do |sort|
          column = columns.fetch(sort[:key])
          [Arel::Nodes::Equality.new(column, nil), sort[:descending] ? column.desc : column.asc]
        end
      end

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def measure(metric, connection)
        column = metric[:attribute]&.column or return Arel.star.count
        # MariaDB gives an average only four more decimal places than its values have.
        column += Arel.sql("0.#{"0" * Float::DIG}") if metric[:operation] == "avg" && connection.try(:mariadb?)
        measured = column.public_send(FUNCTIONS.fetch(metric[:operation]))
        # The sum of no values is 0, and ranks as that.
        metric[:operation] == "sum" ? Arel::Nodes::NamedFunction.new("COALESCE", [measured, Arel.sql("0")]) : measured
      end

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def value(column, raw)
        attribute = column[:attribute]
        case column[:operation]
        when "count" then raw
        when "sum" then sum(attribute.type, raw)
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
