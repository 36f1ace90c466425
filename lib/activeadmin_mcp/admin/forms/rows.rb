# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The inputs of a list of children: those that are drawn, and those that "Add" would draw.
      class Rows
        attr_reader :drawn #: Array[Hash[String, untyped]]
        attr_reader :template #: Hash[String, untyped]?
        # For a sortable list, the input that its script numbers, and the first number.
        attr_reader :order #: [String, Integer]?

        #: (Array[Hash[String, untyped]], Hash[String, untyped]?, ?[String, Integer]?) -> void
        def initialize(drawn, template, order = nil)
          @drawn = drawn
          @template = template
          @order = order
        end

        #: () -> Array[Hash[String, untyped]]
        def all = [*drawn, template].compact
      end
    end
  end
end
