# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A record's stored values at one moment, to be compared with its row later. Only those that differ are cast.
    class Snapshot
      # @rbs @values: untyped

      # What has changed in the row of each that still has one: {record => {name => [from, to]}}.
      #: (Array[Snapshot]) -> Hash[untyped, Hash[String, Array[untyped]]]
      def self.changes(snapshots)
        model = snapshots.first&.then { |one| one.record.class.base_class }
        return {} unless model&.primary_key

        rows = rows_by_key(model, snapshots.map { |one| one.record.id })
        snapshots.each_with_object({}) do |one, all|
          rows[Array.wrap(one.record.id)]&.then { |row| all[one.record] = one.changes_in(row) }
        end
      end

      #: (untyped, Array[untyped]) -> Hash[Array[untyped], Hash[String, untyped]]
      def self.rows_by_key(model, ids)
        query = model.unscoped.where(model.primary_key => ids).arel
        types = Array(model.primary_key).index_with { |name| model.type_for_attribute(name) }
        rows = model.with_connection { |db| db.select_all(query, "#{model.name} Load") }
        rows.index_by { |row| types.map { |name, type| type.deserialize(row[name]) } }
      end
      private_class_method :rows_by_key

      attr_reader :record #: untyped

      #: (untyped) -> void
      def initialize(record)
        @record = record
        @values = record.instance_variable_get(:@attributes).dup
      end

      #: (Hash[String, untyped]) -> Hash[String, Array[untyped]]
      def changes_in(row)
        record.class.column_names.each_with_object({}) do |name, changes|
          old = @values[name]
          next if !old.initialized? || (!old.came_from_user? && old.value_before_type_cast == row[name])

          pair = [old.original_value, old.type.deserialize(row[name])]
          changes[name] = pair unless pair.first == pair.last
        end
      end
    end
  end
end
