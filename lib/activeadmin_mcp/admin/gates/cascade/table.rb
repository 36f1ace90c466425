# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # A table that loses rows. With a `model`, they are destroyed through it, so its `dependent:` options
        # apply. Without one they are only deleted, which leaves just the database's own cascades.
        class Table
          attr_reader :name #: String
          attr_reader :pool #: untyped
          attr_reader :model #: untyped

          #: (untyped, ?callbacks: bool) -> Table
          def self.of(model, callbacks: true) = new(model.table_name, model.connection_pool, (model if callbacks))

          #: (String, untyped, ?untyped) -> void
          def initialize(name, pool, model = nil)
            @name = name
            @pool = pool
            @model = model
          end

          # Without its schema, which PostgreSQL leaves out of a foreign key where a model may give it.
          #: () -> Array[untyped]
          def id = [pool, name.split(".").last]

          # Whether its rows may be of subclasses, with `dependent:` options of their own.
          #: () -> boolish
          def inherited? = model&.table_exists? && model.columns_hash.key?(model.inheritance_column)

          # As the row's own class has it.
          #: (Hash[String, untyped]) -> Table
          def for_row(row)
            type = inherited? && row[model.inheritance_column].presence
            type ? Table.of(model.base_class.sti_class_for(type)) : self
          rescue ActiveRecord::SubclassNotFound
            self
          end

          #: (untyped) -> bool
          def eql?(other) = other.is_a?(Table) && [name, pool, model] == [other.name, other.pool, other.model]

          #: () -> Integer
          def hash = [name, model].hash
        end
      end
    end
  end
end
