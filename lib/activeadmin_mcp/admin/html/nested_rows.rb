# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The inputs of a list of children: those that are drawn, and those that "Add" would draw.
      class NestedRows
        # @rbs @order: [String, Integer]?

        attr_reader :drawn #: Array[Hash[String, untyped]]
        attr_reader :templates #: Array[Hash[String, untyped]]

        # For a sortable list, `order` is the input that its script numbers, and the first number.
        #: (Array[Hash[String, untyped]], Array[Hash[String, untyped]], ?[String, Integer]?) -> void
        def initialize(drawn, templates, order = nil)
          # A child that is drawn in several places is still one child.
          by_child = drawn.group_by { |row| row["id"].try(:value).presence || row.object_id }
          @drawn = by_child.values.map { |rows| rows.reduce(:merge) }
          @templates = templates
          @order = order
        end

        #: () -> Array[Hash[String, untyped]]
        def all = drawn + templates

        # Numbers the params of the rows that are added, as that script would.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def number(params)
          name, first = @order || (return params)
          taken = drawn.map { |row| row[name].try(:value).to_i }
          last = taken.push(first - 1 + drawn.count { |row| row.key?("id") }).max.to_i
          params.each_value { |row| row[name] = (last += 1).to_s if row[name] == "" && row["id"].blank? }
        end
      end
    end
  end
end
