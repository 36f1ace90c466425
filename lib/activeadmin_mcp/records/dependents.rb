# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A record together with the rows that its deletion would delete or leave without an owner.
    module Dependents
      # An association that leads back would never end.
      DEEPEST = 3
      MOST_ROWS = 1000
      # Each save of the record adds to these, and so does the undoing of one.
      HISTORY_COLUMNS = %w[whodunnit audited_changes].freeze

      # All that they hold, but for timestamps. Nil if an association has too many rows to compare.
      #: (untyped) -> Array[untyped]?
      def self.content(record) = catch(:too_many) { tree(record, DEEPEST) }

      #: (untyped, Integer) -> Array[untyped]
      def self.tree(record, depth)
        links = depth.zero? ? [] : record.class.reflect_on_all_associations.select { |link| owns?(link) }
        [Stored.content(record, out: Stored.stamps(record.class)), links.map { |link| linked(record, link, depth) }]
      end

      #: (untyped) -> bool
      def self.owns?(link)
        !link.belongs_to? && !link.through_reflection? && !link.klass.column_names.intersect?(HISTORY_COLUMNS)
      rescue NameError
        # Nothing can be deleted through a class that is missing.
        false
      end

      #: (untyped, untyped, Integer) -> Array[untyped]
      def self.linked(record, link, depth)
        rows = record.association(link.name).scope.strict_loading(false).limit(MOST_ROWS + 1).to_a
        throw :too_many if rows.size > MOST_ROWS
        return rows.map { |row| row.id.to_s }.sort if link.macro == :has_and_belongs_to_many

        rows.map { |row| tree(row, link.options[:dependent] ? depth - 1 : 0) }.sort_by(&:to_s)
      end

      private_class_method :tree, :owns?, :linked
    end
  end
end
