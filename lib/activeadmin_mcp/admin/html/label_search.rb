# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # A search for the choices whose labels hold every word of a text, in any order and letter case.
      class LabelSearch
        # @rbs @words: Array[String]

        # A list is of whole labels.
        #: (String | Array[String]) -> LabelSearch
        def self.for(wanted) = wanted.is_a?(Array) ? LabelLookup.new(wanted) : new(wanted)

        #: (String) -> void
        def initialize(text)
          @words = text.downcase.split
        end

        # The block gives an item's option, whose label comes from `label_method`.
        #: (untyped, untyped, Integer) { (untyped) -> Hash[Symbol, String]? } -> Array[Hash[Symbol, String]]
        def among(items, label_method, most, &)
          items = candidates(items, label_method.to_s) if items.is_a?(ActiveRecord::Relation)
          items.lazy.filter_map(&).select { |option| match?(option.fetch(:label)) }.uniq.first(most)
        end

        private

        #: (String) -> bool
        def match?(label) = label.downcase.then { |text| @words.all? { |word| text.include?(word) } }

        # The database narrows them where the label is a column. SQLite knows the letter case of ASCII alone.
        #: (untyped, String) -> untyped
        def candidates(relation, name)
          label = Records::Attribute.new(relation.klass, name) if relation.klass.column_names.include?(name)
          relation = relation.where(condition(label)) if label&.stored? && label.family == :text
          relation.unscope(:order).find_each
        end

        # Nil where it would narrow nothing.
        #: (Records::Attribute) -> untyped
        def condition(label) = holding(@words, label)

        #: (Array[String], Records::Attribute) -> untyped
        def holding(words, label)
          patterns = words.select(&:ascii_only?).map { |word| "%#{ActiveRecord::Base.sanitize_sql_like(word, "!")}%" }
          patterns.map { |pattern| label.text.lower.matches(pattern, "!") }.reduce(:and)
        end
      end
    end
  end
end
