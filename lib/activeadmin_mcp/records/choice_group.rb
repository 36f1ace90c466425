# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A grouping by the choices of a filter. The records that match none form one group without a name.
    class ChoiceGroup
      # @rbs @read: ^(untyped) -> untyped

      attr_reader :column #: untyped
      attr_reader :join #: String?

      # `values` are the attribute's own, as SQL takes them.
      #: (Attribute, Array[untyped]) -> ChoiceGroup
      def self.of_column(attribute, values)
        new(Arel::Nodes::Case.new.when(attribute.column.in(values)).then(attribute.column)) do |raw|
          attribute.from_database(raw)
        end
      end

      # `matching` has the rows of each value. A record counts under each value that it matches.
      #: (String, untyped, Hash[untyped, Rows]) -> ChoiceGroup
      def self.of_rows(table, model, matching)
        key = model.arel_table[model.primary_key]
        parts = matching.values.each_with_index.map do |rows, place|
          rows.once.select(key.as("mcp_owner"), Arel.sql("#{place} AS mcp_value")).to_sql
        end
        new(Arel::Table.new(table)[:mcp_value], Rows.left_join(model, table, parts.join(" UNION ALL "))) do |raw|
          raw && matching.keys.fetch(raw.to_i)
        end
      end

      #: (untyped, ?String?) { (untyped) -> untyped } -> void
      def initialize(column, join = nil, &read)
        @column = column
        @join = join
        @read = read
      end

      #: (untyped) -> untyped
      def from_database(raw) = @read.call(raw)
    end
  end
end
