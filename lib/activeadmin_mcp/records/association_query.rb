# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # An association as SQL. Active Record's preloader would load every child of every record.
    class AssociationQuery
      # @rbs @order: AssociationOrder
      # @rbs @joined: untyped
      # @rbs @owner: untyped
      # @rbs @reflection: untyped
      # @rbs @tables: Array[untyped]
      # @rbs @target: untyped

      # A scope that takes the record cannot be joined, and one that picks by another table's order cannot be ranked.
      #: (untyped) -> bool
      def self.possible?(reflection)
        reflection.chain.none? { |step| step.scope&.arity&.positive? } && AssociationOrder.new(reflection).exact?
      end

      # `stages` has the rows allowed at each model that it goes through, or nil for all of them.
      #: (untyped, untyped, Array[Rows?]) -> void
      def initialize(owner, reflection, stages)
        @owner = owner
        @reflection = reflection
        @order = AssociationOrder.new(reflection)
        @target = reflection.klass
        @joined = owner.unscoped.joins(reflection.name)
        @tables = joined_keys
        stages.zip(@tables.drop(1)) { |rows, key| @joined = @joined.where(key.in(rows.keys)) if rows }
      end

      # The condition that an owner has one of these rows.
      #: (Rows) -> untyped
      def reaching(rows)
        count = @order.count
        return owner_key.in(@joined.where(@tables.first.in(rows.keys)).select(owner_key).arel) unless count

        chosen = first_of_each(@target.unscoped, @joined, count).where(Arel.sql("mcp_target").in(rows.keys))
        owner_key.in(chosen.project(Arel.sql("mcp_owner")))
      end

      # An attribute of the one record that each owner links, where that is among `rows`.
      #: (Attribute, Rows, String) -> Attribute
      def attribute_of(attribute, rows, table)
        target = @tables.first
        pairs = @joined.where(target.in(rows.keys))
                       .select(owner_key.as("mcp_owner"), target.relation[attribute.name].as("mcp_value"))
        attribute.joined(Arel::Table.new(table)[:mcp_value], Rows.left_join(@owner, table, pairs.to_sql))
      end

      #: (Array[untyped]) -> untyped
      def targets_of(owners) = @target.unscoped.where(target_key.in(of(owners).select(@tables.first).arel))

      # The keys of each owner's first records, in the association's order. Both kinds of key are text.
      #: (Array[untyped], among: Array[Rows], most: Integer) -> Hash[String, Array[String]]
      def keys_by_owner(owners, among:, most:)
        # "The latest three" must be chosen before any are left out, or others would take their places.
        candidates = @order.count ? @target.unscoped : within(among)
        query = first_of_each(candidates, of(owners), [*@order.count, most].min)
        query.project(Arel.sql("mcp_owner, mcp_target"))
        pairs = @target.with_connection { |connection| connection.select_rows(query.order(Arel.sql("place")), "Links") }
        pairs.group_by { |owner, _| owner.to_s }.transform_values { |own| own.map { |_, target| target.to_s } }
      end

      private

      #: (Array[Rows]) -> untyped
      def within(sets)
        @target.unscoped.where(Comparison.combine(sets.map { |rows| target_key.in(rows.keys) }, every: false))
      end

      #: (untyped, untyped, untyped) -> untyped
      def first_of_each(candidates, joined, count)
        Arel::SelectManager.new(placed(candidates, joined).arel.as("placed")).where(Arel.sql("place").lteq(count))
      end

      #: (untyped, untyped) -> untyped
      def placed(candidates, joined)
        pairs = joined.select(owner_key.as("mcp_owner"), @tables.first.as("mcp_target")).distinct.arel.as("pairs")
        window = Arel::Nodes::Window.new.partition(pairs[:mcp_owner]).order(*@order.terms, target_key.asc)
        candidates.joins(Arel::Nodes::InnerJoin.new(pairs, Arel::Nodes::On.new(pairs[:mcp_target].eq(target_key))))
                  .select(pairs[:mcp_owner], pairs[:mcp_target],
                          Arel::Nodes::NamedFunction.new("ROW_NUMBER", []).over(window).as("place"))
      end

      #: (Array[untyped]) -> untyped
      def of(owners) = @joined.where(owner_key.in(owners.map(&:id)))

      # The primary key of the target and of each stage, under whatever alias the join gave their tables.
      #: () -> Array[untyped]
      def joined_keys
        tables = @joined.arel.join_sources.map(&:left).grep_v(String).reverse
        @reflection.chain.map(&:klass).map do |model|
          position = tables.index { |table| (table.try(:table_name) || table.name) == model.table_name }
          table = tables.delete_at(position)
          table[model.primary_key] if model.primary_key.is_a?(String)
        end
      end

      #: () -> untyped
      def owner_key = @owner.arel_table[@owner.primary_key]

      #: () -> untyped
      def target_key = @target.arel_table[@target.primary_key]
    end
  end
end
