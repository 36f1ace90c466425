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
            readable = @index.readable
            terms = @page.terms(@page.all, readable).reject do |term|
              readable.stored.any? do |one|
                one.name == term.name
              end
            end
            readable.stored.map { |attribute| attribute.description.except(:values) } + terms.map do |term|
              of_term(term)
            end + scopes
          end

          private

          #: (Term) -> Hash[Symbol, untyped]
          def of_term(term)
            description = term.description
            # A predicate that the app has defined.
            own = term.inputs.grep_v(USUAL)
            plain = description.key?(:values) || description[:type] == :boolean
            { **description, **{ keys: own }.compact_blank, **(plain ? {} : choices(term.filter)) }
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
