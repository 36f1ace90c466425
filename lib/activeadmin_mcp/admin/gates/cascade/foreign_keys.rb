# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # The foreign keys by which the database itself deletes or unlinks rows. Reading them costs a statement for each
        # table, so one of these serves a whole request.
        class ForeignKeys
          # @rbs @by_database: Hash[untyped, Hash[untyped, Array[[Link, bool]]]]

          #: () -> void
          def initialize
            @by_database = {}
          end

          # Those that point to a model's table, each with whether it deletes.
          #: (untyped) -> Array[[Link, bool]]
          def to(model)
            pool = model.connection_pool
            (@by_database[[pool, Records::Stored.database(model)]] ||= read(pool)).fetch(Table.of(model).id, [])
          end

          private

          #: (untyped) -> Hash[untyped, Array[[Link, bool]]]
          def read(pool)
            keys = pool.with_connection { |db| db.tables.flat_map { |name| acting_keys(db, name) } }
            keys.group_by { |key| Table.new(key.to_table, pool).id }.transform_values do |all|
              all.map { |key| [Link.of_foreign_key(key, pool), key.on_delete == :cascade] }
            end
          end

          # A history table's rows are no loss, and the undo itself adds to them.
          #: (untyped, String) -> Array[untyped]
          def acting_keys(connection, name)
            keys = connection.foreign_keys(name).reject { |key| [nil, :restrict].include?(key.on_delete) }
            history = keys.any? && connection.columns(name).map(&:name).intersect?(Records::Dependents::HISTORY_COLUMNS)
            history ? [] : keys
          end
        end
      end
    end
  end
end
