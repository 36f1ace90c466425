# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # One record added to or removed from a list of another's, through a join table.
    class Link
      attr_reader :owner #: untyped
      attr_reader :record #: untyped
      # :added or :removed.
      attr_reader :kind #: Symbol
      # The association's.
      attr_reader :name #: String
      attr_reader :transaction #: untyped

      # The links that are left once each addition has cancelled a removal of the same record.
      #: (Array[Link]) -> Array[Link]
      def self.net(links)
        links.group_by { |link| [link.owner, link.name, link.record] }.values.filter_map do |same|
          same.last if same.map(&:kind).values_at(0, -1).uniq.one?
        end
      end

      #: (untyped, untyped, Symbol) -> void
      def initialize(association, record, kind)
        @owner = association.owner
        @record = record
        @kind = kind
        @name = association.reflection.name.to_s
        join_model = association.reflection.through_reflection.klass
        @transaction = join_model.with_connection { |connection| connection.current_transaction.state }
      end

      # As the owner's form names it.
      #: () -> String
      def field = "#{name.singularize}_ids"
    end
  end
end
