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
      def each_records
        return each_keys { |keys| yield @rows.find(keys) } if @rows.keyed?

        0.step do |page|
          found = @rows.page(order: @order, offset: page * SIZE, limit: SIZE)
          yield found
          break if found.size < SIZE
        end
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

      # Each fetch goes on from the last key that was given, wherever that row now stands.
      #: () { (Array[untyped]) -> void } -> void
      def each_keys(&block)
        offset = 0
        last = nil #: untyped
        loop do
          keys = @rows.page_keys(order: @order, offset:, limit: KEYS_AT_ONCE)
          (last.nil? ? keys : keys.drop(place_of(last, keys) + 1)).each_slice(SIZE) { |slice| block.call(slice) }
          break if keys.size < KEYS_AT_ONCE

          last = keys.last
          offset += KEYS_AT_ONCE - OVERLAP
        end
      end

      #: (untyped, Array[untyped]) -> Integer
      def place_of(last, keys) = keys.first(OVERLAP * 2).index(last) || raise(Refusal.new(:conflict, MOVED))
    end
  end
end
