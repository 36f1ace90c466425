# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # The approvals that a destroy needs for the other rows that it would delete.
      #
      # It follows only links that can lead to such a row, with one statement for each link and level.
      # Where there is too much to follow, it assumes that the rows are there.
      class Cascade
        # @rbs @assumed: Set[Guard]
        # @rbs @followed: Hash[Link, Set[untyped]]
        # @rbs @found: Set[Guard]
        # @rbs @graph: Graph
        # @rbs @own_rows: Set[untyped]
        # @rbs @statements: Integer

        MOST_STATEMENTS = 100
        MOST_ROWS = 5000
        # SQLite refuses a condition that is 1,000 terms deep.
        KEYS_PER_STATEMENT = 500

        # "in_admin" and "anywhere", as far as deleting these stored records needs them. The records'
        # own `confirm:` is not among them.
        #: (Array[untyped]) -> Array[String]
        def self.confirms(records) = new(records).confirms

        #: (Array[untyped]) -> void
        def initialize(records)
          @found = Set.new
          @assumed = Set.new
          @followed = {}
          @statements = 0
          @graph = Graph.new
          start = records.group_by(&:class).map do |model, all|
            [Table.of(model), all.map(&:attributes_for_database)] #: [Table, Array[untyped]]
          end
          @own_rows = start.flat_map { |table, rows| rows.filter_map { |row| identity(table, row) } }.to_set
          walk(start)
        end

        #: () -> Array[String]
        def confirms = (@found | @assumed).map(&:confirm).uniq

        # Why, for the person who approves.
        #: () -> Array[String]
        def reasons
          { "cascade" => @found, "possible_cascade" => @assumed - @found }.flat_map do |words, guards|
            guards.map { |guard| Wording.t("approval.#{words}", resource: guard.label) }.uniq.sort
          end
        end

        private

        #: (Array[[Table, Array[untyped]]]) -> void
        def walk(queue)
          while (step = queue.shift)
            table, rows = step
            @graph.branches(table, rows).each do |link, keys|
              seen = @followed[link] ||= Set.new
              keys.select { |key| seen.add?(key) }.each_slice(KEYS_PER_STATEMENT) do |some|
                queue << [link.target, follow(link, some)]
              end
            end
          end
        end

        # The rows to go on from.
        #: (Link, Array[untyped]) -> Array[untyped]
        def follow(link, keys)
          table = link.target
          return assume(table) if (@statements += 1) > MOST_STATEMENTS

          rows = link.rows(keys, columns: @graph.columns_needed(table), limit: MOST_ROWS + 1)
          others = rows.reject { |row| @own_rows.include?(identity(table, row)) }
          @found.merge(@graph.guards_on(table).select { |guard| others.any? { |row| guard.covers?(row) } })
          rows.size > MOST_ROWS ? assume(table) : others
        end

        #: (Table) -> Array[untyped]
        def assume(table)
          @assumed.merge(@graph.guards_from(table))
          []
        end

        # By which a cycle is known to have come back to a record that the call itself names.
        #: (Table, Hash[String, untyped]) -> Array[untyped]?
        def identity(table, row)
          key = @graph.guards_on(table).first&.key
          [table.id, *row.values_at(*key).map(&:to_s)] if key&.any?
        end
      end
    end
  end
end
