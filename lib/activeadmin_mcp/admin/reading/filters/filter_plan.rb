# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # A read's `q`. Ransack applies what the page's filters send and what the model matches in its own way, so that
        # the rows are the browser's. The gem's own SQL serves the rest.
        class FilterPlan
          # @rbs @closed: Array[String]
          # @rbs @conditions: Array[Hash[Symbol, untyped]]
          # @rbs @for_ransack: Hash[String, untyped]
          # @rbs @index: Index
          # @rbs @model: untyped
          # @rbs @names: FilterNames
          # @rbs @page: PageFilters
          # @rbs @scope_calls: Hash[String, ScopeCall]

          attr_reader :problems #: Array[String]

          #: (Index, FilterNames) -> void
          def initialize(index, names)
            @index = index
            @names = names
            @page = index.filters
            @model = index.registration.model
          end

          #: () -> Hash[Symbol, untyped]
          def vocabulary = @names.vocabulary

          # Takes the core's reading of `q`.
          #: (Hash[Symbol, untyped]) -> void
          def adopt(plan)
            @conditions = []
            @closed = []
            @for_ransack = {}
            @scope_calls = {}
            plan[:custom_filters].each { |name, value| add_custom(name.to_s, value) }
            plan[:conditions].each { |condition| add_condition(condition) }
            @problems = @closed + @page.ransack.problems(@for_ransack) + @scope_calls.filter_map do |name, call|
              call.problem(@model)&.then { |problem| "q.#{name} #{problem}" }
            end
          end

          # The index's rows that match, in a header's `order`. A scope may join, merge or unscope, so the page applies
          # it, before its tab and its order. So it does with any filter of a report, before it groups.
          #: (?String?) -> Records::Rows
          def rows(order = nil)
            rest = @for_ransack.except(*handled)
            early = @index.rows.keyed? ? [] : rest.map { |name, value| ScopeCall.new(@page.ransack, name, value, nil) }
            found = @index.rows_with(order:, scopes: scope_calls.values + early) or raise FailureReason.halted
            searched = rest.empty? || early.any? ? found : found.with(@page.ransack.apply(found.relation, rest))
            conditions = @conditions.reject { |condition| handled.include?(condition[:name]) }
            conditions.reduce(searched) { |narrowed, condition| narrowed.where(arel(condition)) }
          end

          # The scopes that leave the rows as they are, given these values.
          #: () -> Array[String]
          def ignored
            scope_calls.select do |_, call|
              @index.rows_with(scopes: [call])&.relation&.to_sql == @index.rows.relation.to_sql
            end.keys
          end

          # Those that the page's own code has taken over. One on a readable attribute needs no leave of the page's.
          #: () -> Array[String]
          def handled
            return [] if @index.bypass.removed.empty? && @index.bypass.rewritten.empty?

            compared = @for_ransack.keys + @conditions.pluck(:name)
            by_page = @scope_calls.keys + compared.reject { |name| @names.free?(name) }
            (by_page & @index.bypass.removed) | ((@scope_calls.keys + @for_ransack.keys) & @index.bypass.rewritten)
          end

          private

          #: () -> Hash[String, ScopeCall]
          def scope_calls = @scope_calls.except(*handled)

          #: (String, untyped) -> void
          def add_custom(name, value)
            return @for_ransack[name] = value unless @names.scopes.key?(name)

            @scope_calls[name] = ScopeCall.new(@page.ransack, name, value, @names.scopes[name])
          end

          #: (Hash[Symbol, untyped]) -> void
          def add_condition(condition)
            name = condition[:name]
            stems = condition[:operands].map(&:first)
            known = @names.inputs.include?(name) || stems.all? { |stem| @names.open?(stem) }
            return @closed << "q.#{name} #{RansackCheck::UNUSABLE}" unless known
            return @conditions << condition if ours?(condition, stems)
            return @closed << "q.#{name} must be separate filters." unless stems.all? { |stem| @names.own?(stem) }

            @for_ransack[name] = sent(condition)
          end

          # Also for a value that Ransack would misread, where there is no more to the filter than a column.
          #: (Hash[Symbol, untyped], Array[String]) -> boolish
          def ours?(condition, stems)
            name = condition[:name]
            return false unless stems.all? { |stem| @names.operands.key?(stem) && !@names.terms[stem]&.custom? }

            !for_ransack?(condition, stems) || @for_ransack.key?(name) || @page.ransack.problem(name, sent(condition))
          end

          #: (Hash[Symbol, untyped], Array[String]) -> bool
          def for_ransack?(condition, stems)
            return true if @names.inputs.include?(condition[:name])

            overridden = !@model.method(:ransack).owner.name.to_s.start_with?("Ransack::")
            overridden && condition[:flag].nil? && stems.all? { |stem| @names.own?(stem) }
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def sent(condition)
            return condition[:flag].to_s unless condition[:flag].nil?

            stem, given = condition[:operands].first
            term = @names.terms[stem] || @page.term(stem)
            values = term ? given.map { |value| term.sent(value, condition[:test]) } : given
            condition[:test] == "in" || condition[:name].end_with?("_any", "_all") ? values : values.first
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def arel(condition)
            test, negated, every_value = condition.values_at(:test, :negated, :every_value)
            comparison = Records::Comparison.new(test:, negated:, every_value:)
            operands = @names.operands
            nodes = condition[:operands].map { |name, values| operands.fetch(name).condition(comparison, values) }
            Records::Comparison.combine(nodes, every: condition[:every_attribute])
          end
        end
      end
    end
  end
end
