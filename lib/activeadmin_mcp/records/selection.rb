# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # What a relation's select list makes of its table. It may leave columns out, put other values in
    # their place, or turn the records into the lines of a report.
    class Selection
      # @rbs @columns: Array[String]?
      # @rbs @model: untyped
      # @rbs @relation: untyped
      # @rbs @rows: Rows?

      # The select list, which is empty unless the app has given one.
      attr_reader :terms #: String

      #: (untyped, Array[untyped]) -> String
      def self.sql(model, nodes)
        model.with_connection do |db|
          nodes.map do |node|
            node.is_a?(String) ? node : db.visitor.compile(node)
          end.join(", ")
        end
      end

      #: (untyped) -> void
      def initialize(relation)
        @relation = relation
        @model = relation.klass
        @terms = relation.select_values.empty? ? "" : Selection.sql(@model, relation.arel.projections)
      end

      #: () -> Rows
      def rows = @rows ||= report? ? report_lines : Rows.new(uncapped)

      #: () -> Integer?
      def cap = @relation.limit_value

      # The columns whose stored values the rows do not hold.
      #: () -> Array[String]
      def lacking
        replaced = report? ? [] : @terms.scan(/\bAS\s+\W?(\w+)/i).flatten #: Array[untyped]
        (@model.column_names - columns) | (@model.column_names & replaced)
      end

      private

      # A report is read as a table of its own, so that filters and sums work on its lines.
      #: () -> Rows
      def report_lines
        lines = @model.unscoped.unscope(where: @model.inheritance_column).from(@relation, @model.table_name)
        Rows.new(lines, report_columns: columns & @model.column_names)
      end

      # Filters, totals and paging must stay within a limit, so it becomes a list of keys.
      #: () -> untyped
      def uncapped
        return @relation unless @relation.limit_value

        @relation.except(:limit, :offset).where(@model.primary_key => @relation.map(&:id))
      end

      # Rows with no single key can be told apart only by the relation's own DISTINCT, GROUP BY or LIMIT.
      #: () -> bool
      def report?
        key = @model.primary_key
        return true if @terms.match?(/\bDISTINCT\s+ON\b/i)
        return @relation.values.values_at(:distinct, :group, :limit).any?(&:present?) unless key.is_a?(String)

        columns.exclude?(key) || (@relation.group_values.any? && !grouped_by?(key))
      end

      #: (String) -> bool
      def grouped_by?(key)
        terms = Selection.sql(@model, @relation.arel.ast.cores.last.groups).delete('"`').split(",").map(&:strip)
        terms.intersect?([key, "#{@model.table_name}.#{key}"])
      end

      #: () -> Array[String]
      def columns
        return @model.column_names if @terms.empty? || @relation.eager_loading?

        @columns ||= @model.with_connection { |db| db.select_all(@relation.limit(0).arel, "Columns").columns }
      end
    end
  end
end
