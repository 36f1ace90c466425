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

      # The same rows: each owner with an association and what that holds. Nil if one has too many.
      #: (untyped) -> Array[[untyped, untyped, Array[untyped]]]?
      def self.branches(record) = catch(:too_many) { branches_of(record, DEEPEST) }

      #: (untyped, Integer) -> Array[untyped]
      def self.tree(record, depth)
        below = links(record, depth).map { |link| linked(record, link, depth) }
        [Stored.content(record, out: Stored.stamps(record.class)), below]
      end

      #: (untyped, Integer) -> Array[untyped]
      def self.branches_of(record, depth)
        links(record, depth).flat_map do |link|
          found = rows(record, link)
          below = link.options[:dependent] ? found.flat_map { |row| branches_of(row, depth - 1) } : [] #: Array[untyped]
          [[record, link, found], *below]
        end
      end

      #: (untyped, Integer) -> Array[untyped]
      def self.links(record, depth)
        depth.zero? ? [] : record.class.reflect_on_all_associations.select { |link| owns?(link) }
      end

      #: (untyped, untyped) -> Array[untyped]
      def self.rows(record, link)
        found = record.association(link.name).scope.strict_loading(false).limit(MOST_ROWS + 1).to_a
        found.size > MOST_ROWS ? throw(:too_many) : found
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
        found = rows(record, link)
        return found.map { |row| row.id.to_s }.sort if link.macro == :has_and_belongs_to_many

        found.map { |row| tree(row, link.options[:dependent] ? depth - 1 : 0) }.sort_by(&:to_s)
      end

      private_class_method :tree, :branches_of, :links, :rows, :owns?, :linked
    end
  end
end
