# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # One save or destroy of a record.
    class Change
      attr_reader :record #: untyped
      attr_reader :kind #: Symbol
      # The changed attributes, each with its old and its new value.
      attr_reader :values #: Hash[String, Array[untyped]]
      attr_reader :transaction #: untyped

      # What several changes to one record add up to.
      #: (Array[Change]) -> Symbol
      def self.net_kind(changes)
        kinds = changes.map(&:kind)
        %i[deleted created].find { |kind| kinds.include?(kind) } || :updated
      end

      #: (Array[Change]) -> Hash[String, Array[untyped]]
      def self.net_values(changes)
        all = changes.map(&:values).reduce({}) { |seen, more| seen.merge(more) { |_, (from, _), (_, to)| [from, to] } }
        all.reject { |_, (from, to)| from == to }
      end

      #: (untyped, Symbol, ?Hash[String, Array[untyped]]?) -> void
      def initialize(record, kind, values = nil)
        @record = record
        @kind = kind
        @values = values || (kind == :deleted ? {} : record.saved_changes)
        @transaction = record.class.with_connection { |connection| connection.current_transaction.state }
      end

      #: () -> Hash[String, untyped]
      def earlier = values.transform_values(&:first)

      #: () -> bool
      def empty? = kind == :updated && values.empty?
    end
  end
end
