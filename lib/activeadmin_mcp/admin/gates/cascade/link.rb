# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # One way in which deleting a row deletes others: a `dependent:` option, or ON DELETE CASCADE.
        class Link
          # @rbs @scope: untyped

          DELETING = %i[destroy destroy_async delete delete_all].freeze

          # The columns of the first row that hold the key.
          attr_reader :from #: Array[String]
          attr_reader :target #: Table
          # The target's columns that point to it.
          attr_reader :to #: Array[String]

          # The associations of a model that delete rows. A `has_one through:` ignores the option.
          #: (untyped) -> Array[untyped]
          def self.dependents(model)
            model.reflect_on_all_associations.select do |reflection|
              DELETING.include?(reflection.options[:dependent]) &&
                (reflection.collection? || !reflection.through_reflection?)
            end
          end

          # `model` is the far end of a polymorphic `belongs_to`. Nil if the class is missing, since then
          # nothing can be deleted through it.
          #: (untyped, untyped, ?untyped) -> Link?
          def self.of_association(owner, reflection, model = nil)
            callbacks = reflection.options[:dependent].start_with?("destroy")
            # A `has_many through:` deletes the rows in the middle.
            reflection = reflection.through_reflection while reflection.through_reflection?
            model ||= reflection.klass
            new(Table.of(model, callbacks:), reflection.join_foreign_key, reflection.join_primary_key(model)) do
              scope_of(owner, reflection, model)
            end
          rescue NameError
            nil
          end

          #: (untyped, untyped) -> Link
          def self.of_foreign_key(key, pool)
            # SQLite names no column where the key is to the primary key.
            from = Array(key.options[:primary_key]).compact.presence ||
                   pool.with_connection { |connection| connection.primary_keys(key.to_table) }
            new(Table.new(key.from_table, pool), from, key.column)
          end

          # A scope that takes the owner is left out, which can only add rows.
          #: (untyped, untyped, untyped) -> untyped
          def self.scope_of(owner, reflection, model)
            rows = model.default_scoped
            rows = reflection.scope_for(rows) if reflection.scope&.arity&.zero?
            rows = rows.where(reflection.type => owner.polymorphic_name) if reflection.type
            rows.except(:select, :order, :limit, :offset, :group, :having, :distinct, :lock)
          end
          private_class_method :scope_of

          # The block gives the relation that the deleted rows are among, if that is not the whole table.
          #: (Table, untyped, untyped) ?{ () -> untyped } -> void
          def initialize(target, from, to, &scope)
            @target = target
            @from = Array.wrap(from).map(&:to_s)
            @to = Array.wrap(to).map(&:to_s)
            @scope = scope
          end

          # The rows that go with these keys. Nil `columns` are all of them.
          #: (Array[Array[untyped]], columns: Array[String]?, limit: Integer) -> Array[Hash[String, untyped]]
          def rows(keys, columns:, limit:)
            table = Arel::Table.new(target.name)
            selected = (columns ? columns | @to : [Arel.star]).map { |name| table[name] }
            condition = matching(table, keys)
            query = @scope&.call&.then { |scope| scope.select(*selected).where(condition).limit(limit).to_sql } ||
                    table.project(*selected).where(condition).take(limit)
            target.pool.with_connection do |connection|
              connection.uncached { connection.select_all(query, "Cascade").to_a }
            end
          end

          private

          #: (untyped, Array[Array[untyped]]) -> untyped
          def matching(table, keys)
            keys = keys.map { |key| key.map { |value| quotable(value) } }
            return table[@to.first].in(keys.map(&:first)) if @to.one?

            terms = keys.map { |key| @to.zip(key).map { |name, value| table[name].eq(value) } }
            Arel::Nodes::Grouping.new(Arel::Nodes::Or.new(terms.map { |all| Arel::Nodes::And.new(all) }))
          end

          # Drivers give a binary key as a plain string, which would be quoted as text.
          #: (untyped) -> untyped
          def quotable(value)
            binary = value.is_a?(String) && value.encoding == Encoding::BINARY
            binary ? ActiveModel::Type::Binary::Data.new(value) : value
          end
        end
      end
    end
  end
end
