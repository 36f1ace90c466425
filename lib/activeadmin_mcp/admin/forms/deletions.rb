# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The rows that a filled form would delete: by `_destroy`, by dropping them from a list, or by replacing them.
      class Deletions
        # @rbs @all: Array[[String, DestroyRule, Array[untyped]]]
        # @rbs @cascade: Gates::Cascade?

        #: (FilledFieldset) -> void
        def initialize(filled)
          @all = within(filled).reject { |_, _, rows| rows.empty? }
          @cascade = Gates::Cascade.new(records) if @all.any?
        end

        #: () -> Array[untyped]
        def records = @all.flat_map(&:last)

        #: () -> Array[String]
        def problems = @all.filter_map { |path, rule, _| rule.lock&.then { |reason| "#{path} #{reason}" } }

        #: () -> Array[String?]
        def confirms = @all.flat_map { |_, rule, _| rule.confirms } + @cascade&.confirms.to_a

        # What else they would take with them, for the person who approves.
        #: () -> Array[String]
        def reasons = @cascade&.reasons.to_a

        #: (Visit) -> void
        def authorize(visit) = @all.each { |_, rule, rows| rule.authorize(visit, rows) }

        private

        #: (FilledFieldset) -> Array[untyped]
        def within(filled)
          lists = filled.values.select { |field, _| field.record && field.storage.try(:deletes?) }
          lists.map { |field, ids| dropped(filled.path_to(field.name), field, ids) } +
            filled.children.flat_map do |group, rows|
              rows.values.flat_map { |row| [removed(group, row), *within(row)] }
            end
        end

        #: (String, Field, untyped) -> [String, DestroyRule, Array[untyped]]
        def dropped(path, field, ids)
          link = field.storage.association
          rows = field.record.public_send(link.name).where.not(link.association_primary_key => Array.wrap(ids)).to_a
          [path, DestroyRule.new(field.rules.of_association(link)), rows]
        end

        #: (NestedFields, FilledFieldset) -> [String, DestroyRule, Array[untyped]]
        def removed(group, row)
          record = row.fieldset.id ? (row.fieldset.record if row.destroys?) : group.replaced
          [row.path, group.destroy_rule, [record].compact]
        end
      end
    end
  end
end
