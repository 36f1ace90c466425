# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # The records of a relation, each counted once whatever the relation joins.
    class Rows
      # @rbs @model: untyped
      # @rbs @report_columns: Array[String]?

      KEY = "mcp_key"
      # SQLite drops the order of a subquery that has no limit.
      NO_LIMIT = 2**62
      REPEATING = %i[joins left_outer_joins group from].freeze

      attr_reader :relation #: untyped

      # The SQL that joins a subquery, whose `mcp_owner` holds a record's key.
      #: (untyped, String, String) -> String
      def self.left_join(model, table, subquery)
        key = "#{model.quoted_table_name}.#{model.quoted_primary_key}"
        "LEFT OUTER JOIN (#{subquery}) #{table} ON #{table}.mcp_owner = #{key}"
      end

      # The records that are in any of several sets. Their joins and their order stay where all are built alike.
      #: (Array[Rows]) -> Rows
      def self.union(sets)
        first, *others = sets.map(&:relation)
        alike = others.all? { |one| first.structurally_compatible?(one) && one.structurally_compatible?(first) }
        alike ? new(others.reduce(first, :or)) : any_of(sets)
      end

      # The same, in no order.
      #: (Array[Rows]) -> Rows
      def self.any_of(sets)
        model = sets.fetch(0).relation.klass
        key = model.arel_table[model.primary_key]
        new(model.unscoped.where(Comparison.combine(sets.map { |rows| key.in(rows.keys) }, every: false)))
      end

      # `report_columns` marks a relation whose rows are the lines of a report, each of which counts.
      #: (untyped, ?report_columns: Array[String]?) -> void
      def initialize(relation, report_columns: nil)
        @relation = relation
        @report_columns = report_columns
        @model = relation.klass
      end

      #: (*untyped) -> Rows
      def where(*conditions) = with(relation.where(*conditions))

      #: (untyped) -> Rows
      def with(narrower) = Rows.new(narrower, report_columns: @report_columns)

      # Whether each row is a stored record, with a primary key of one column.
      #: () -> bool
      def keyed? = @model.primary_key.is_a?(String) && @report_columns.nil?

      # A relation with one row for each record, and no order.
      #: () -> untyped
      def once
        return @model.unscoped.where(key.in(keys)) if may_repeat?

        relation.except(:order, :select, :includes, :preload, :distinct)
      end

      # A subquery of the primary keys.
      #: () -> untyped
      def keys = may_repeat? ? from(keyed.except(:order)).project(Arel.sql(KEY)) : once.select(key).arel

      #: (Rows) -> bool
      def within?(other) = !once.where(key.not_in(other.keys)).exists?

      # Whether the database takes its statement.
      #: () -> bool
      def valid?
        @model.transaction(requires_new: true) { relation.where("1 = 0").limit(1).load }
        true
      rescue ActiveRecord::StatementInvalid
        false
      end

      #: () -> Integer
      def total = once.count(:all)

      # `order` replaces the relation's own, if it has any terms.
      #: (order: Array[untyped], offset: Integer, limit: Integer) -> Array[untyped]
      def page(order:, offset:, limit:)
        return sorted(order).offset(offset).limit(limit).to_a unless may_repeat?

        find(page_keys(order:, offset:, limit:))
      end

      # The same page as the values of some attributes, with no records. The relation must be `plain?`.
      #: (Array[Attribute], order: Array[untyped], offset: Integer, limit: Integer) -> Array[Array[untyped]]
      def page_values(attributes, order:, offset:, limit:)
        query = sorted(order).offset(offset).limit(limit).arel
        found = @model.with_connection { |db| db.select_all(query, "#{@model.name} Load") }
        columns = attributes.map do |one|
          place = found.columns.index(one.name)
          found.rows.map { |row| one.from_column(row[place]) }
        end
        columns.transpose
      end

      # The primary keys of that page.
      #: (order: Array[untyped], offset: Integer, limit: Integer) -> Array[untyped]
      def page_keys(order:, offset:, limit:)
        return Rows.new(sorted(order)).first_keys(offset, limit) unless plain?

        query = sorted(order).except(:includes, :preload).offset(offset).limit(limit).select(key).arel
        @model.with_connection { |connection| connection.select_values(query, "#{@model.name} Keys") }
      end

      # The records of these keys, in their order.
      #: (Array[untyped]) -> Array[untyped]
      def find(wanted)
        found = (may_repeat? ? loadable : relation.except(:order)).where(@model.primary_key => wanted)
        by_key = found.index_by { |record| record.id.to_s }
        wanted.filter_map { |one| by_key[one.to_s] }
      end

      # Some columns of the same rows, as the database gives them. The relation must be `plain?`.
      #: (Array[untyped], Array[untyped]) -> Array[Array[untyped]]
      def find_columns(wanted, columns)
        query = once.where(@model.primary_key => wanted).select(*columns, key.as(KEY)).arel
        by_key = @model.with_connection { |db| db.select_rows(query, "#{@model.name} Columns") }.index_by(&:last)
        wanted.filter_map { |one| by_key[one]&.first(columns.size) }
      end

      # Whether each row is one of the table's, as it is stored.
      #: () -> bool
      def plain? = keyed? && !may_repeat? && relation.select_values.empty? && !relation.distinct_value

      protected

      # A record takes the place of its first row.
      #: (Integer, Integer) -> Array[untyped]
      def first_keys(offset, limit)
        placed = from(keyed.limit(NO_LIMIT)).project(Arel.sql("#{KEY}, #{row_number} AS place"))
        query = Arel::SelectManager.new(placed.as("placed")).project(Arel.sql(KEY)).group(Arel.sql(KEY))
        query.order(Arel.sql("MIN(place)")).skip(offset).take(limit)
        @model.with_connection { |connection| connection.select_values(query, "#{@model.name} Keys") }
      end

      private

      #: () -> untyped
      def key = @model.arel_table[@model.primary_key]

      #: (Array[untyped]) -> untyped
      def sorted(order) = (order.empty? ? relation : relation.reorder(order)).order(tie_breakers)

      # MariaDB sorts an empty window by the first column.
      #: () -> String
      def row_number = @model.with_connection { |db| db.try(:mariadb?) } ? "ROWNUM()" : "ROW_NUMBER() OVER ()"

      #: () -> bool
      def may_repeat? = keyed? && (relation.eager_loading? || relation.values.values_at(*REPEATING).any?(&:present?))

      #: () -> Array[untyped]
      def tie_breakers
        names = @report_columns || Array(@model.primary_key || @model.column_names)
        names.reject { |name| Attribute.new(@model, name).family == :opaque && name != @model.primary_key }
             .map { |name| @model.arel_table[name].asc }
      end

      # The relation's own select list stays, since its order or its HAVING may use the names there.
      #: () -> untyped
      def keyed
        eager = relation.eager_loading? ? relation.includes_values | relation.eager_load_values : []
        plain = relation.except(:includes, :eager_load, :preload, :distinct).select(key.as(KEY))
        eager.any? ? plain.left_outer_joins(eager) : plain
      end

      # The joins are needed again only if they put something into the records.
      #: () -> untyped
      def loadable
        relation.select_values.any? || relation.eager_loading? ? relation : relation.only(:includes, :preload)
      end

      #: (untyped) -> untyped
      def from(inner) = Arel::SelectManager.new(inner.arel.as("mcp_rows"))
    end
  end
end
