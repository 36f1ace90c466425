# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # How an association orders the records that it could link, and how many of them it takes.
    class AssociationOrder
      # @rbs @reflection: untyped
      # @rbs @scope: untyped

      #: (untyped) -> void
      def initialize(reflection)
        @reflection = reflection
        @scope = reflection.scope ? reflection.scope_for(reflection.klass.all) : reflection.klass.all
      end

      # Nil if it takes all that match.
      #: () -> Integer?
      def count = @reflection.has_one? ? 1 : @scope.limit_value

      # Those of its terms that need no other table.
      #: () -> Array[untyped]
      def terms
        @scope.arel.orders.select do |term|
          sql = term.is_a?(String) ? term : term.try(:to_sql).to_s
          sql.scan(/(\w+)\W?\./).flatten.all?(@reflection.klass.table_name)
        end
      end

      # Whether `terms` and `count` pick the very records that the association does.
      #: () -> bool
      def exact? = @scope.offset_value.nil? && (count.nil? || terms.size == @scope.arel.orders.size)
    end
  end
end
