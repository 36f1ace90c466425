# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A query's `order`. A header's key is handed to the page, which may join, or sort in a way of its own.
      class SortPlan
        # @rbs @by_page: Hash[[String, String], Records::Rows?]
        # @rbs @index: Index
        # @rbs @model: untyped

        #: (Index) -> void
        def initialize(index)
          @index = index
          @model = index.registration.model
          @by_page = {}
        end

        # Each header's key, by that key and by its column's name.
        #: () -> Hash[String, String]
        def headers
          all = @index.headers.reject { |_, key| closed_by_name(key) }
          all.merge(all.values.index_with(&:itself))
        end

        # The keys that work.
        #: () -> Array[String]
        def sortable = comparable | headers.values.select { |key| usable?(key) }

        #: (Array[Hash[Symbol, untyped]]) -> Array[String]
        def problems(sorts)
          closed = sorts.pluck(:key).reject { |key| usable?(key) }
          return ["order: these headers cannot be combined. Give one."] if closed.empty? && !combinable?(sorts)

          closed.map { |key| "order: #{key.to_json} is not an attribute that can be used here." }
        end

        # The order to open the page with, for whatever it joins, and the terms of all these sorts.
        #: (Array[Hash[Symbol, untyped]]) -> [String?, Array[untyped]]
        def apply(sorts)
          clause = nil #: String?
          terms = sorts.flat_map do |sort|
            direction = sort[:descending] ? "desc" : "asc"
            sorted = by_page(sort[:key], direction) or next @model.arel_table[sort[:key]].public_send(direction)

            clause ||= "#{sort[:key]}_#{direction}"
            sorted.relation.arel.orders
          end
          [clause, terms]
        end

        # What keeps a header from being used.
        #: (String) -> SqlCheck::Obstacle?
        def obstacle(key)
          rows = sorted(key, "asc")
          closed_by_name(key) || (obstacle_in(rows.relation) if rows)
        end

        private

        #: () -> Array[String]
        def comparable = @index.readable.stored.reject { |attribute| attribute.family == :opaque }.map(&:name)

        #: (String) -> bool
        def usable?(key) = comparable.include?(key) || plain?(key) || !by_page(key, "asc").nil?

        # The page joins what one header needs.
        #: (Array[Hash[Symbol, untyped]]) -> bool
        def combinable?(sorts)
          clause, terms = apply(sorts)
          rows = @index.rows_with(order: clause) if clause && sorts.size > 1
          rows.nil? || rows.with(rows.relation.reorder(terms)).valid?
        end

        #: (String) -> SqlCheck::Obstacle?
        def closed_by_name(key) = check.of_column(@model, key)

        # Whether it is a column, which nothing of the app's would sort otherwise.
        #: (String) -> bool
        def plain?(key)
          return false if @index.registration.config.ordering[key] || !@model.columns_hash.key?(key)

          Records::Attribute.new(@model, key).family != :opaque && !(own_sorting? && @index.headers.value?(key))
        end

        #: () -> bool
        def own_sorting?
          controller = @index.opened.controller
          @index.registration.config.order_clause != ActiveAdmin::OrderClause ||
            controller.overrides?(:apply_sorting) || controller.own_collection?
        end

        # Nil where the page would not sort by it, or may not.
        #: (String, String) -> Records::Rows?
        def by_page(key, direction)
          return if plain?(key)

          both = %w[asc desc].index_with { |one| sorted(key, one) }
          relations = both.values.compact.map(&:relation)
          both[direction] if relations.map { |one| order_sql(one) }.uniq.size == 2 && relations.none? do |one|
            obstacle_in(one)
          end
        end

        # A header may be broken in the browser too.
        #: (String, String) -> Records::Rows?
        def sorted(key, direction)
          @by_page.fetch([key, direction]) do
            @by_page[[key, direction]] = @index.rows_with(order: "#{key}_#{direction}").then do |rows|
              rows if rows&.valid?
            end
          end
        rescue Refusal => e
          raise if e.code == "timeout"
        end

        # An order may name something that the select list or a joined subquery defines.
        #: (untyped) -> SqlCheck::Obstacle?
        def obstacle_in(relation)
          sql = order_sql(relation)
          sources = relation.except(:where, :order, :includes, :eager_load).to_sql
          defined = sources.scan(/\bAS\s+\W?(\w+)/i).flatten
          sql = "#{sql} #{sources}" if defined.intersect?(SqlCheck.names(sql).map(&:last))
          check.of_sql(@model, sql, relation.to_sql)
        end

        #: (untyped) -> String
        def order_sql(relation) = Records::Selection.sql(@model, relation.arel.orders)

        #: () -> SqlCheck
        def check = SqlCheck.new(@index.opened.secrets.rule, @index.opened.context.agent)
      end
    end
  end
end
