# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A field's checked value as the params that a browser would send for it.
      module FieldParams
        #: (Field, untyped) -> Hash[String, untyped]
        def self.of(field, value)
          input = field.input
          return { field.name => list(field, value) } if input.multiple?
          if input.kind == :parts
            return Html::DateParts.to_parts(value, input.parts).transform_keys { |number| "#{field.name}(#{number}i)" }
          end
          return { field.name => "" } if value.nil?

          { field.name => single(field, value) }.compact
        end

        #: (Field, Array[untyped]) -> Array[untyped]
        def self.list(field, items)
          pinned = field.input.twins
          pinned + (in_drawn_order(field, items).map { |item| single(field, item) } - pinned)
        end

        # A browser sends options in the page's order, whichever was picked first.
        #: (Field, Array[untyped]) -> Array[untyped]
        def self.in_drawn_order(field, items)
          return items unless field.input.kind == :choice && field.choices&.complete?

          places = field.choices.options.pluck(:value).each_with_index.to_h
          items.sort_by.with_index { |item, index| places.fetch(item.to_s, places.size + index) }
        end

        #: (Field, untyped) -> untyped
        def self.single(field, value)
          case field.input.kind
          when :file then value.to_uploaded_file
          when :checkbox then checkbox(field, value)
          when :choice, :document then value
          else field.family == :datetime ? Html::DateParts.local(value) : typed(field, value)
          end
        end

        #: (Field, untyped) -> untyped
        def self.typed(field, value)
          text = field.storage.try(:column_text) if field.direct? && !field.input.multiple?
          text ? text.input_for(value) : value
        end

        # An unticked box without a hidden twin sends nothing, which would leave a stored value ticked.
        #: (Field, bool) -> String?
        def self.checkbox(field, ticked)
          on, off = field.input.states
          return ticked ? on : off if field.rules.action_page

          ticked ? on : off || ("0" if field.storage.column || field.value.stored)
        end

        private_class_method :list, :in_drawn_order, :single, :typed, :checkbox
      end
    end
  end
end
