# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The inputs of a list of children: those that are drawn, and those that "Add" would draw.
      class Rows
        # @rbs @order: [String, Integer]?

        attr_reader :drawn #: Array[Hash[String, untyped]]
        attr_reader :template #: Hash[String, untyped]?

        # For a sortable list, `order` is the input that its script numbers, and the first number.
        #: (Array[Hash[String, untyped]], Hash[String, untyped]?, ?[String, Integer]?) -> void
        def initialize(drawn, template, order = nil)
          @drawn = drawn
          @template = template
          @order = order
        end

        #: () -> Array[Hash[String, untyped]]
        def all = [*drawn, template].compact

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
