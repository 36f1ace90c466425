# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # Where deletes can lead, by the models and the schema alone.
        class Graph
          # @rbs @foreign_keys: Hash[untyped, Array[Link]]
          # @rbs @guards: Hash[untyped, Array[Guard]]
          # @rbs @links: Hash[untyped, untyped]
          # @rbs @reached: Hash[Table, Array[Table]]

          # Foreign keys cost a statement for each table, so only those that lead to a guarded table or
          # to one of `also` are read.
          #: (?also: Array[Table]) -> void
          def initialize(also: [])
            guards = Guard.all
            @guards = guards.group_by { |guard| guard.table.id }
            @links = {}
            @reached = {}
            @foreign_keys = {}
            read_foreign_keys(guards.map(&:table) + also)
          end

          #: (Table) -> Array[Guard]
          def guards_on(table) = @guards.fetch(table.id, [])

          # Those on the table itself and wherever it can lead.
          #: (Table) -> Array[Guard]
          def guards_from(table)
            tables = [table, *reached_from(table)]
            return @guards.values.flatten if tables.any? { |one| open_ended?(one) }

            tables.flat_map { |one| guards_on(one) }
          end

          # At any depth. A table is among its own only if a cycle leads back to it.
          #: (Table) -> Array[Table]
          def reached_from(start)
            @reached[start] ||= begin
              found = targets(start)
              found.each { |table| found.concat(targets(table).difference(found)) }
            end
          end

          # Whether a polymorphic `belongs_to` lets it delete rows of any model.
          #: (Table) -> bool
          def open_ended?(table) = variants(table).any? { |one| polymorphic(one).any? }

          # The links that are worth following from these rows, each with the rows' keys for it.
          #: (Table, Array[Hash[String, untyped]]) -> Hash[Link, Array[Array[untyped]]]
          def branches(table, rows)
            pairs = rows.group_by { |row| table.for_row(row) }.flat_map do |own, alike|
              links(own).select { |link| matters?(link.target) }.product(alike) + polymorphic_branches(own, alike)
            end
            pairs.group_by(&:first).transform_values do |all|
              all.map { |link, row| row.values_at(*link.from) }.reject { |key| key.include?(nil) }
            end
          end

          # What must be read of its rows to judge them and go on. Nil is everything.
          #: (Table) -> Array[String]?
          def columns_needed(table)
            return if table.inherited? || open_ended?(table)

            links(table).flat_map(&:from) | guards_on(table).flat_map(&:columns)
          end

          private

          # Without eager loading, a subclass is not known until a row names it.
          #: (Table) -> bool
          def matters?(table) = guards_from(table).any? || [table, *reached_from(table)].any?(&:inherited?)

          #: (Table) -> Array[Table]
          def targets(table) = variants(table).flat_map { |one| links(one) }.map(&:target).uniq

          #: (Table) -> Array[Table]
          def variants(table) = [table, *(table.model.descendants.map { |model| Table.of(model) } if table.inherited?)]

          #: (Table) -> Array[Link]
          def links(table)
            @links[table] ||= begin
              plain = dependents(table).reject(&:polymorphic?)
              plain.filter_map { |one| Link.of_association(table.model, one) } + @foreign_keys.fetch(table.id, [])
            end
          end

          #: (Table) -> Array[untyped]
          def dependents(table) = table.model ? Link.dependents(table.model) : []

          #: (Table) -> Array[untyped]
          def polymorphic(table) = dependents(table).select(&:polymorphic?)

          #: (Table, Array[Hash[String, untyped]]) -> Array[untyped]
          def polymorphic_branches(table, rows)
            polymorphic(table).product(rows).filter_map do |reflection, row|
              type = row[reflection.foreign_type].presence or next
              model = table.model.polymorphic_class_for(type)
              link = @links[[reflection, model]] ||= Link.of_association(table.model, reflection, model)
              [link, row] if link && matters?(link.target)
            rescue NameError
              nil
            end
          end

          # Backwards, because a database lists the keys that a table holds, not those that point to it.
          #: (Array[Table]) -> void
          def read_foreign_keys(tables)
            seen = Set.new
            while (table = tables.shift)
              next unless seen.add?(table.id)

              cascading_keys(table).each do |owner, link|
                (@foreign_keys[owner.id] ||= []) << link
                tables << owner
              end
            end
          end

          #: (Table) -> Array[[Table, Link]]
          def cascading_keys(table)
            table.pool.with_connection do |connection|
              connection.foreign_keys(table.name).select { |key| key.on_delete == :cascade }.map do |key|
                [Table.new(key.to_table, table.pool), Link.of_foreign_key(key, table.pool)]
              end
            end
          end
        end
      end
    end
  end
end
