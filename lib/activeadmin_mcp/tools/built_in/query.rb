# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Query < Search
        DEFAULT_LIMIT = 25
        MOST_ROWS = 100
        MOST_INCLUDED = 25
        ALLOWANCE = { characters: 1000, records: MOST_INCLUDED }.freeze

        DESCRIPTION = "List a resource's records, as its index page would. `total` counts every match; while there " \
                      "is a `next_offset`, more follow. Long text is cut, and show gives it whole. " \
                      "To count or sum by group, use aggregate."
        PARAMS = {
          **RESOURCE, **SEARCH,
          order: { hint: "An attribute and a direction, such as \"created_at_desc\"" },
          **SHAPE,
          limit: { type: :integer, minimum: 0, hint: "#{DEFAULT_LIMIT} by default, and #{MOST_ROWS} at most" },
          **OFFSET, **PARENT
        }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          search do |index, question, rows|
            found = limit.zero? ? [] : rows.page(order: question.order, offset:, limit:) #: Array[untyped]
            total = last_page?(found) ? offset + found.size : rows.total
            presenter = Admin::Reading::Presenter.new(index.stop, question)
            records = presenter.present(found, most: MOST_INCLUDED) { |displays| index.fill(displays, index.readable) }
            { result: { resource: registration.name, records:, count: records.size, total:, **circumstances(index) },
              rows: { field: "records", layout: presenter.layout, allowance: ALLOWANCE, offset:,
                      more: found.any? && offset + found.size < total } }
          end
        end

        #: () -> Integer
        def limit = [@arguments.fetch("limit", DEFAULT_LIMIT).to_i, MOST_ROWS].min

        # Then the total is known without counting.
        #: (Array[untyped]) -> bool
        def last_page?(found) = found.size < limit && (found.any? || offset.zero?)
      end
    end
  end
end
