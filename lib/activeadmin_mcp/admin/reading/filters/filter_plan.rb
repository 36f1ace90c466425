# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # A read's `q`. Ransack applies what the page's filters send and what the model matches in its own way, so that
        # the rows are the browser's. The gem's own SQL serves the rest.
        class FilterPlan
          # @rbs @conditions: Array[Hash[Symbol, untyped]]
          # @rbs @for_ransack: Hash[String, untyped]
          # @rbs @index: Index
          # @rbs @model: untyped
          # @rbs @operands: Hash[String, untyped]
          # @rbs @page: PageFilters
          # @rbs @scope_calls: Hash[String, ScopeCall]
          # @rbs @scopes: Hash[String, PageFilter?]
          # @rbs @terms: Hash[String, Term]
          # @rbs @whole: bool

          attr_reader :problems #: Array[String]

          # Only the filters that the `words` mention are looked into, or all of them if there are none.
          #: (Index, Array[Association], Array[String]?) -> void
          def initialize(index, associations, words)
            @index = index
            @page = index.filters
            @model = index.registration.model
            @whole = words.nil?
            filters = words ? @page.mentioned(words) : @page.all
            @terms = (@page.terms(filters, index.readable) + own_matching).uniq(&:name).index_by(&:name)
            @scopes = own_scopes.merge(@page.scopes(filters))
            @operands = (index.readable.stored + @terms.values.filter_map(&:own) + associations.flat_map(&:filters))
                        .uniq(&:name).index_by(&:name)
          end

          #: () -> Hash[Symbol, untyped]
          def vocabulary
            others = @operands.except(*@index.readable.names, *@terms.keys).values
            { filters: @terms.values.map { |term| term.vocabulary(spellings: @whole) } + others.map(&:vocabulary),
              inputs: @terms.values.flat_map(&:inputs), scopes:, aliases: }
          end

          # Takes the core's reading of `q`.
          #: (Hash[Symbol, untyped]) -> void
          def adopt(plan)
            @conditions = []
            @for_ransack = {}
            @scope_calls = {}
            plan[:custom_filters].each { |name, value| add_custom(name.to_s, value) }
            plan[:conditions].each { |condition| add_condition(condition) }
            @problems = @page.ransack.problems(@for_ransack) + @scope_calls.filter_map do |name, call|
              call.problem(@model)&.then { |problem| "q.#{name} #{problem}" }
            end
          end

          # The index's rows that match, in a header's `order`. A scope may join, merge or unscope, so the page applies
          # it, before its tab and its order.
          #: (?String?) -> Records::Rows
          def rows(order = nil)
            found = @index.rows_with(order:, scopes: scope_calls.values) or raise FailureReason.halted
            rest = @for_ransack.except(*handled)
            searched = rest.empty? ? found : found.with(@page.ransack.apply(found.relation, rest))
            @conditions.reduce(searched) { |narrowed, condition| narrowed.where(arel(condition)) }
          end

          # The scopes that leave the rows as they are, given these values.
          #: () -> Array[String]
          def ignored
            scope_calls.select do |_, call|
              @index.rows_with(scopes: [call])&.relation&.to_sql == @index.rows.relation.to_sql
            end.keys
          end

          # Those that the page's own code has taken over, and that must not be applied a second time.
          #: () -> Array[String]
          def handled
            taken = @index.bypass.removed.select { |name| @terms[PageFilter.stem(name).to_s]&.custom? }
            (@for_ransack.keys + @scope_calls.keys) & (@index.bypass.rewritten + taken)
          end

          private

          #: () -> Hash[String, ScopeCall]
          def scope_calls = @scope_calls.except(*handled)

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
          def scopes
            (@scopes.keys - @index.opened.secrets.rule.select(@scopes.keys)).reject do |name|
              @whole && @page.ransack.obstacle(name)
            end
          end

          #: () -> Hash[String, String]
          def aliases
            all = @terms.values.flat_map { |term| term.filter&.other_names.to_a.product([term.name]) }.to_h
            all.except(*@index.readable.names, *@terms.keys)
          end

          #: (String, untyped) -> void
          def add_custom(name, value)
            return @for_ransack[name] = value unless @scopes.key?(name)

            @scope_calls[name] = ScopeCall.new(@page.ransack, name, value, @scopes[name])
          end

          #: (Hash[Symbol, untyped]) -> void
          def add_condition(condition)
            ours?(condition) ? @conditions << condition : @for_ransack[condition[:name]] = sent(condition)
          end

          # Also for a value that Ransack would misread, where there is no more to the filter than a column.
          #: (Hash[Symbol, untyped]) -> boolish
          def ours?(condition)
            name = condition[:name]
            stems = condition[:operands].map(&:first)
            return false unless stems.all? { |stem| @operands.key?(stem) && !@terms[stem]&.custom? }

            !for_ransack?(condition, stems) || @for_ransack.key?(name) || @page.ransack.problem(name, sent(condition))
          end

          #: (Hash[Symbol, untyped], Array[String]) -> bool
          def for_ransack?(condition, stems)
            stems.any? { |stem| @terms[stem]&.inputs&.include?(condition[:name]) } ||
              (condition[:flag].nil? && !@model.method(:ransack).owner.name.to_s.start_with?("Ransack::"))
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def sent(condition)
            return condition[:flag].to_s unless condition[:flag].nil?

            stem, given = condition[:operands].first
            term = @terms[stem] || @page.term(stem)
            values = term ? given.map { |value| term.sent(value, condition[:test]) } : given
            condition[:test] == "in" || condition[:name].end_with?("_any", "_all") ? values : values.first
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def arel(condition)
            test, negated, every_value = condition.values_at(:test, :negated, :every_value)
            comparison = Records::Comparison.new(test:, negated:, every_value:)
            nodes = condition[:operands].map { |name, values| @operands.fetch(name).condition(comparison, values) }
            Records::Comparison.combine(nodes, every: condition[:every_attribute])
          end
        end
      end
    end
  end
end
