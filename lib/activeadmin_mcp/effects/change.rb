# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # One save or destroy of a record.
    class Change
      attr_reader :record #: untyped
      attr_reader :kind #: Symbol
      # The changed attributes, with the values that they had before.
      attr_reader :earlier #: Hash[String, untyped]
      attr_reader :transaction #: untyped

      # What several changes to one record add up to.
      #: (Array[Change]) -> Symbol
      def self.net_kind(changes)
        kinds = changes.map(&:kind)
        %i[deleted created].find { |kind| kinds.include?(kind) } || :updated
      end

      #: (untyped, Symbol) -> void
      def initialize(record, kind)
        @record = record
        @kind = kind
        @earlier = kind == :deleted ? {} : record.saved_changes.transform_values(&:first)
        @transaction = record.class.with_connection { |connection| connection.current_transaction.state }
      end

      #: () -> bool
      def empty? = kind == :updated && earlier.empty?
    end
  end
end
