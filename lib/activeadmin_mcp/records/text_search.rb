# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # The records that have every word of a text in some attribute, or as their key, in one statement.
    class TextSearch
      # @rbs @attributes: Array[Attribute]
      # @rbs @rows: Rows
      # @rbs @words: Array[String]

      # `attributes` are texts, and keys of any type.
      #: (Rows, Array[Attribute], Array[String]) -> void
      def initialize(rows, attributes, words)
        @rows = rows
        @attributes = attributes
        @words = words
      end

      # Each with its `record`, the names that `matched`, and whether one of them is the `exact` text. Those come first.
      #: (Integer) -> Array[Hash[Symbol, untyped]]
      def first(count)
        wanted = @words.map { |word| any(@attributes.filter_map { |attribute| holds(attribute, word) }) }
        return [] unless wanted.all?

        query(wanted).limit(count).map do |record|
          matched = @attributes.select.with_index { |_, place| record["mcp_#{place}"].to_i == 1 }
          { record:, matched: matched.map(&:name), exact: record[:mcp_exact].to_i == 1 }
        end
      end

      private

      #: (Array[untyped]) -> untyped
      def query(wanted)
        relation = @rows.once
        table = relation.arel_table
        relation.where(Comparison.combine(wanted, every: true)).select(table[Arel.star], *flags)
                .order(Arel.sql("mcp_exact DESC"), *Array(relation.primary_key).map { |name| table[name].desc })
      end

      #: () -> Array[untyped]
      def flags
        matched = @attributes.each_with_index.map do |attribute, place|
          flag("mcp_#{place}", @words.filter_map { |word| holds(attribute, word) })
        end
        [*matched, flag("mcp_exact", @attributes.filter_map { |attribute| holds(attribute, @words.join(" "), "") })]
      end

      #: (String, Array[untyped]) -> untyped
      def flag(name, tests)
        (tests.any? ? Arel::Nodes::Case.new.when(any(tests)).then(1).else(0) : Arel.sql("0")).as(name)
      end

      #: (Array[untyped]) -> untyped
      def any(tests) = (Comparison.combine(tests, every: false) if tests.any?)

      #: (Attribute, String, ?String) -> untyped
      def holds(attribute, word, around = "%")
        return key_is(attribute, word.delete_prefix("#")) unless attribute.family == :text

        any(spellings(word).map do |one|
          attribute.text.matches(
            Arel::Nodes.build_quoted("#{around}#{ActiveRecord::Base.sanitize_sql_like(one)}#{around}"), "\\"
          )
        end)
      end

      #: (Attribute, String) -> untyped
      def key_is(attribute, word)
        value = attribute.type.cast(word)
        attribute.column.eq(value) if value.to_s.casecmp?(word) && attribute.type.serializable?(value)
      end

      # SQLite knows the letter case of ASCII alone.
      #: (String) -> Array[String]
      def spellings(word) = word.ascii_only? ? [word] : [word, word.downcase, word.upcase, word.downcase.titleize].uniq
    end
  end
end
