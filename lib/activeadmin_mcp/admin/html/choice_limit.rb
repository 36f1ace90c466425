# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The limit on how many choices Formtastic loads and draws while a form is read. The rest are looked up.
      module ChoiceLimit
        CURRENT = LocalState.new(:long_lists)
        MOST = 1000

        # Prepended to Formtastic's collections. Outside a reading of a form, each hook only calls `super`.
        module Collections
          # @rbs @_mcp_choices: untyped
          # @rbs @_mcp_collection: untyped

          #: () -> untyped
          def raw_collection
            return super unless ChoiceLimit.long_lists

            @_mcp_collection ||= ChoiceLimit.or_none(self) { ChoiceLimit.cut(super, self) }
          end

          #: () -> untyped
          def collection = ChoiceLimit.long_lists ? ChoiceLimit.or_none(self) { super } : super
        end

        # Gives the page that the block draws, and the lists that were cut in it.
        #: () { () -> String } -> [String, Array[UndrawnChoices]]
        def self.apply(&)
          lists = [] #: Array[UndrawnChoices]
          [CURRENT.with(lists, &), lists]
        end

        #: () -> untyped
        def self.long_lists = CURRENT.value

        # The first items, and any others that are selected.
        #: (untyped, untyped) -> untyped
        def self.cut(items, input)
          return items unless items.respond_to?(:take)

          first = items.take([items.try(:limit_value), MOST + 1].compact.min)
          return first unless first.size > MOST

          list = UndrawnChoices.new(input, items, first)
          input.instance_variable_set(:@_mcp_choices, long_lists.push(list).size - 1)
          first | list.selected_items
        end

        #: (untyped) { () -> untyped } -> untyped
        def self.or_none(input)
          yield
        rescue AppError => e
          AppError.report(e)
          input.instance_variable_set(:@_mcp_choices, "failed")
          []
        end
      end
    end
  end
end
