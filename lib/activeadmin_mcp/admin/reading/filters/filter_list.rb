# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # The filters that work on an index, as describe_resource lists them.
        class FilterList
          # @rbs @index: Index
          # @rbs @page: PageFilters

          MOST_CHOICES = 50
          USUAL = /_(?:eq|in|cont|start|end|[gl]t(?:eq)?)\z/

          #: (Index) -> void
          def initialize(index)
            @index = index
            @page = index.filters
          end

          #: () -> Array[Hash[Symbol, untyped]]
          def to_a
            stored = @index.readable.stored
            others = @page.all.flat_map do |filter|
              terms = @page.terms([filter], @index.readable).reject { |term| stored.map(&:name).include?(term.name) }
              terms.map { |term| of_term(term, filter) }
            end
            stored.map { |attribute| attribute.description.except(:values) } + others.uniq { |one| one[:name] } + scopes
          end

          private

          #: (Term, PageFilter) -> Hash[Symbol, untyped]
          def of_term(term, filter)
            description = term.description.merge(name: filter.exact? ? filter.name : term.name)
            # A predicate that the app has defined.
            own = filter.exact? ? [] : filter.inputs.grep_v(USUAL) #: Array[String]
            plain = description.key?(:values) || description[:type] == :boolean
            { **description, **{ keys: own }.compact_blank, **(plain ? {} : choices(filter)) }
          end

          #: () -> Array[Hash[Symbol, untyped]]
          def scopes = @page.open_scopes(@page.all).map { |name, filter| { name:, type: :scope, **choices(filter) } }

          # An association's are the other resource's records, which its own query finds.
          #: (PageFilter?) -> Hash[Symbol, untyped]
          def choices(filter)
            found = filter&.choices unless filter&.association
            found.to_a.size.between?(1, MOST_CHOICES) ? { choices: found } : {}
          end
        end
      end
    end
  end
end
