# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The options of a Formtastic collection that is too long to draw. Its own relation or array answers for them.
      class UndrawnChoices
        # @rbs @first: Array[untyped]
        # @rbs @input: untyped
        # @rbs @items: untyped
        # @rbs @methods_used: Array[untyped]?

        # `first` are the items that have been loaded.
        #: (untyped, untyped, Array[untyped]) -> void
        def initialize(input, items, first)
          @input = input
          @items = items
          @first = first
        end

        #: () -> bool
        def complete? = false

        #: () -> Array[Hash[Symbol, String]]
        def options = @first.filter_map { |item| option(item) }

        #: () -> bool
        def blank_offered? = @input.try(:include_blank) || @input.try(:prompt?) ? true : false

        #: (Array[String]) -> Array[String]
        def missing(values) = values - items_for(values).filter_map { |item| option(item)&.fetch(:value) }

        #: (String | Array[String], Integer) -> Array[Hash[Symbol, String]]
        def search(text, most)
          LabelSearch.for(text).among(relation || @items, methods_used.first, most) { |item| option(item) }
        end

        #: () -> String
        def problem = "is not one of the form's choices. #{Choices::FIND_IT}"

        #: () -> Array[untyped]
        def selected_items
          selected = @input.options[:selected] || @input.object.try(@input.association_primary_key)
          items_for(Array.wrap(selected).map(&:to_s))
        end

        private

        # A further condition must stay within the relation's own limit.
        #: () -> untyped
        def relation
          return unless @items.is_a?(ActiveRecord::Relation)

          @items.limit_value || @items.offset_value ? @items.klass.unscoped.from(@items, @items.table_name) : @items
        end

        #: (Array[String]) -> Array[untyped]
        def items_for(values)
          return [] if values.empty?

          column = methods_used.last.to_s
          return relation.where(column => values).to_a if relation && relation.klass.column_names.include?(column)

          @items.select { |item| values.include?(pair(item).last) }
        end

        # Nil for one that is disabled.
        #: (untyped) -> Hash[Symbol, String]?
        def option(item)
          label, value = pair(item)
          settings = item.last if item.is_a?(Array)
          disabled = Array.wrap(@input.options[:disabled]).map(&:to_s).include?(value) ||
                     (settings.is_a?(Hash) && settings.with_indifferent_access[:disabled])
          { value:, label: label.squish } unless disabled
        end

        #: (untyped) -> [String, String]
        def pair(item)
          plain = item.is_a?(Array) && !@input.options.keys.intersect?(%i[member_label member_value])
          parts = plain ? item.grep_v(Hash) : methods_used.map { |one| @input.send_or_call(one, item) }
          [parts.first.to_s, parts.last.to_s]
        end

        # Formtastic's own `label_method` would ask for the collection that is being cut.
        #: () -> Array[untyped]
        def methods_used
          @methods_used ||= @input.label_and_value_method_from_collection(@first).then do |label, value|
            [@input.options[:member_label] || label, @input.options[:member_value] || value]
          end
        end
      end
    end
  end
end
