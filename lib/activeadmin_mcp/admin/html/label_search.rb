# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # A search for the choices whose labels hold every word of a text, in any order and letter case.
      class LabelSearch
        # @rbs @words: Array[String]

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
          if label&.stored? && label.family == :text
            patterns = @words.select(&:ascii_only?).map { |word| "%#{ActiveRecord::Base.sanitize_sql_like(word, "!")}%" }
            patterns.each { |pattern| relation = relation.where(label.text.lower.matches(pattern, "!")) }
          end
          relation.unscope(:order).find_each
        end
      end
    end
  end
end
