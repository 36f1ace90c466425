# frozen_string_literal: true

module Parity
  # What an edit names in each row: the record's own, or a child's.
  class Edit
    def initialize(table, attributes)
      @entries = entries(table, attributes, only: true)
    end

    # By column, or by key within a JSON column.
    def named(table, id, saved:)
      matching = @entries.select { |name, only, values| name == table && (only || values["id"] == (id if saved)) }
      matching.map(&:last).reduce({}, :merge)
    end

    private

    def entries(table, attributes, only:)
      groups, own = attributes.partition { |name, _| name.end_with?("_attributes") }.map(&:to_h)
      children = groups.flat_map do |param, group|
        Array.wrap(group).flat_map { |child| entries(param.delete_suffix("_attributes").tableize, child, only: group.is_a?(Hash)) }
      end
      [[table, only, own.values.grep(Hash).reduce(own, :merge)], *children]
    end
  end
end
