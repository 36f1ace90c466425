# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Every row of a relation in its order, a batch at a time. Active Record's own batches can only follow a key.
    class Batches
      # @rbs @order: Array[untyped]
      # @rbs @rows: Rows

      SIZE = 500
      # Each fetch of keys may sort the whole table, so there are few.
      KEYS_AT_ONCE = 50_000
      # How far back a fetch starts, in case earlier rows have gone meanwhile.
      OVERLAP = 2000
      MOVED = "The rows changed order while they were being read. Try again, or order them by their id."

      #: (Rows, Array[untyped]) -> void
      def initialize(rows, order)
        @rows = rows
        @order = order
      end

      #: () { (Array[untyped]) -> void } -> void
      def each_records(&block)
        return each_keys { |keys| block.call(@rows.find(keys)) } if @rows.keyed?

        fetch = ->(offset, limit) { @rows.page(order: @order, offset:, limit:) }
        overlap = [SIZE / 10, 2].max #: Integer
        each_fetch(SIZE + overlap, overlap, fetch, &block)
      end

      # The attributes' values as a read gives them, without a record for each row.
      #: (Array[Attribute]) { (Array[Array[untyped]]) -> void } -> void
      def each_values(attributes)
        columns = attributes.map(&:column)
        each_keys do |keys|
          found = @rows.find_columns(keys, columns)
          attributes.each_with_index do |attribute, place|
            found.each { |row| row[place] = attribute.from_column(row[place]) }
          end
          yield found
        end
      end

      private

      # A row that moves past the end of a fetch is missed or repeated, which shows in their number.
      #: () { (Array[untyped]) -> void } -> void
      def each_keys(&block)
        before = nil #: Integer?
        given = 0
        fetch = ->(offset, limit) { @rows.page_keys(order: @order, offset:, limit:) }
        each_fetch(KEYS_AT_ONCE, OVERLAP, fetch) do |keys|
          before ||= @rows.total if keys.size == KEYS_AT_ONCE && can_move?
          given += keys.size
          keys.each_slice(SIZE) { |slice| block.call(slice) }
        end
        check_count(given, before)
      end

      # Rows may have come or gone meanwhile.
      #: (Integer, Integer?) -> void
      def check_count(given, before)
        return unless before

        after = @rows.total
        raise Refusal.new(:conflict, MOVED) unless given.between?([before, after].min, [before, after].max)
      end

      # Each fetch goes on from the last row that was given, wherever that now stands.
      #: (Integer, Integer, untyped) { (Array[untyped]) -> void } -> void
      def each_fetch(size, overlap, fetch)
        last = nil #: untyped
        0.step(by: size - overlap) do |offset|
          found = fetch.call(offset, size)
          fresh = offset.zero? ? found : found.drop(place_of(last, found.first(overlap * 2), overlap - 1) + 1)
          last = identity(found.last)
          yield fresh
          break if found.size < size
        end
      end

      # The `usual` place comes first, since a report's lines may be alike.
      #: (untyped, Array[untyped], Integer) -> Integer
      def place_of(last, rows, usual)
        known = rows.map { |row| identity(row) }
        known[usual] == last ? usual : known.index(last) || raise(Refusal.new(:conflict, MOVED))
      end

      #: (untyped) -> untyped
      def identity(row)
        row.is_a?(ActiveRecord::Base) ? row.attributes.slice(*(row.class.primary_key || row.class.column_names)) : row
      end

      # In the order of its key, a row keeps its place among the others.
      #: () -> bool
      def can_move?
        model = @rows.relation.klass
        term = @order.first || @rows.relation.order_values.first
        return false unless term
        return term.try(:expr) != model.arel_table[model.primary_key] unless term.is_a?(String)

        ["#{model.table_name}.#{model.primary_key}", model.primary_key].exclude?(term.delete('"`')[/[^\s,]+/])
      end
    end
  end
end
