# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # The names that a read's `q` may use, and what each stands for.
        class FilterNames
          # @rbs @filters: Array[PageFilter]
          # @rbs @index: Index
          # @rbs @model: untyped
          # @rbs @page: PageFilters
          # @rbs @whole: bool

          # Those that the gem's own SQL can compare.
          attr_reader :operands #: Hash[String, untyped]
          attr_reader :terms #: Hash[String, Term]
          # Each with the page's filter that sends it, if there is one.
          attr_reader :scopes #: Hash[String, PageFilter?]

          # Only the filters that the `words` mention are looked into, or all of them if there are none.
          #: (Index, Array[Association], Array[String]?) -> void
          def initialize(index, associations, words)
            @index = index
            @page = index.filters
            @model = index.registration.model
            @whole = words.nil?
            @filters = words ? @page.mentioned(words) : @page.all
            @terms = (@page.terms(@filters, index.readable) + own_matching).uniq(&:name).index_by(&:name)
            @scopes = own_scopes.merge(@page.scopes(@filters))
            @operands = (index.readable.stored + own_columns + associations.flat_map(&:filters))
                        .uniq(&:name).index_by(&:name)
          end

          #: () -> Hash[Symbol, untyped]
          def vocabulary
            others = @operands.except(*@index.readable.names, *@terms.keys).values
            { filters: @terms.values.map { |term| term.vocabulary(spellings: @whole) } + others.map(&:vocabulary),
              inputs:, scopes: scope_names, aliases: }
          end

          # The keys that the page sends for the terms.
          #: () -> Array[String]
          def inputs = @filters.flat_map(&:inputs).select { |key| @terms.key?(PageFilter.stem(key).to_s) }

          # Whether it could be compared without the page's filters.
          #: (String) -> bool
          def free?(name)
            stem = PageFilter.stem(name).to_s
            !@terms.key?(stem) || (@index.readable.names.include?(stem) && !@terms.fetch(stem).custom?)
          end

          # Whether it takes any predicate. A filter that is declared with its own opens no other.
          #: (String) -> bool
          def open?(stem)
            !@terms.key?(stem) || @index.readable.names.include?(stem) || @operands[stem].is_a?(Association::Filter) ||
              @filters.any? { |filter| !filter.exact? && (filter.inputs.empty? || filter.stems.include?(stem)) }
          end

          # Whether Ransack may have it. That joins all of another resource's rows, as only the page's filters may.
          #: (String) -> bool
          def own?(stem) = @terms.key?(stem) || !@operands[stem].is_a?(Association::Filter)

          private

          # A report's lines may lack a column.
          #: () -> Array[Records::Attribute]
          def own_columns = @index.rows.keyed? ? @terms.values.filter_map(&:own) : []

          #: () -> Array[Term]
          def own_matching
            named = @model._ransackers.keys + @model._ransack_aliases.keys
            (@index.readable.names & named.map(&:to_s)).filter_map { |name| @page.term(name) }.select(&:custom?)
          end

          # Such as `name_cont`, which Ransack would call in the place of comparing the attribute.
          #: () -> Hash[String, PageFilter?]
          def own_scopes
            @page.ransack.scopes.select { |name| @index.readable.names.include?(PageFilter.stem(name)) }.index_with(nil)
          end

          #: () -> Array[String]
          def scope_names
            (@scopes.keys - @index.opened.secrets.rule.select(@scopes.keys)).reject do |name|
              @whole && @page.ransack.obstacle(name)
            end
          end

          #: () -> Hash[String, String]
          def aliases
            all = @terms.values.flat_map { |term| term.filter&.other_names.to_a.product([term.name]) }.to_h
            all.except(*@index.readable.names, *@terms.keys)
          end
        end
      end
    end
  end
end
