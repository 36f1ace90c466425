# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # An association as SQL. Active Record's preloader would load every child of every record.
    class Link
      # @rbs @joined: untyped
      # @rbs @owner: untyped
      # @rbs @reflection: untyped
      # @rbs @tables: Array[untyped]
      # @rbs @target: untyped

      # `stages` has the rows allowed at each model that it goes through, or nil for all of them.
      #: (untyped, untyped, Array[Rows?]) -> void
      def initialize(owner, reflection, stages)
        @owner = owner
        @reflection = reflection
        @target = reflection.klass
        @joined = owner.unscoped.joins(reflection.name)
        @tables = joined_keys
        stages.zip(@tables.drop(1)) { |rows, key| @joined = @joined.where(key.in(rows.keys)) if rows }
      end

      # The condition that an owner has one of these rows.
      #: (Rows) -> untyped
      def reaching(rows) = owner_key.in(@joined.where(@tables.first.in(rows.keys)).select(owner_key).arel)

      #: (Array[untyped]) -> untyped
      def targets_of(owners) = @target.unscoped.where(target_key.in(of(owners).select(@tables.first).arel))

      # The keys of each owner's first records, in the association's order. Both kinds of key are text.
      #: (Array[untyped], among: Array[Rows], most: Integer) -> Hash[String, Array[String]]
      def keys_by_owner(owners, among:, most:)
        # "The latest three" must be chosen before any are left out, or others would take their places.
        chosen = @reflection.collection? ? scope.limit_value : 1
        candidates = chosen ? @target.unscoped : within(among)
        query = Arel::SelectManager.new(placed(candidates, owners).arel.as("placed"))
        query.project(Arel.sql("mcp_owner, mcp_target")).where(Arel.sql("place").lteq([*chosen, most].min))
        pairs = @target.with_connection { |connection| connection.select_rows(query.order(Arel.sql("place")), "Links") }
        pairs.group_by { |owner, _| owner.to_s }.transform_values { |own| own.map { |_, target| target.to_s } }
      end

      private

      #: (Array[Rows]) -> untyped
      def within(sets)
        @target.unscoped.where(Comparison.combine(sets.map { |rows| target_key.in(rows.keys) }, every: false))
      end

      #: (untyped, Array[untyped]) -> untyped
      def placed(candidates, owners)
        pairs = of(owners).select(owner_key.as("mcp_owner"), @tables.first.as("mcp_target")).distinct.arel.as("pairs")
        window = Arel::Nodes::Window.new.partition(pairs[:mcp_owner]).order(*order, target_key.asc)
        candidates.joins(Arel::Nodes::InnerJoin.new(pairs, Arel::Nodes::On.new(pairs[:mcp_target].eq(target_key))))
                  .select(pairs[:mcp_owner], pairs[:mcp_target],
                          Arel::Nodes::NamedFunction.new("ROW_NUMBER", []).over(window).as("place"))
      end

      #: (Array[untyped]) -> untyped
      def of(owners) = @joined.where(owner_key.in(owners.map(&:id)))

      #: () -> untyped
      def scope = @reflection.scope ? @reflection.scope_for(@target.all) : @target.all

      # Those of its terms that need no other table.
      #: () -> Array[untyped]
      def order
        scope.arel.orders.select do |term|
          sql = term.is_a?(String) ? term : term.try(:to_sql).to_s
          sql.scan(/(\w+)\W?\./).flatten.all?(@target.table_name)
        end
      end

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
