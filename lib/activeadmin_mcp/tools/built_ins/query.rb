# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Query < BuiltIn
        DEFAULT_LIMIT = 25
        MOST_ROWS = 100
        MOST_INCLUDED = 25
        ALLOWANCE = { characters: Admin::Reading::RecordPresenter::LONGEST_LISTED_TEXT, records: MOST_INCLUDED }.freeze
        ORDER = { order: { hint: "Such as \"created_at_desc\"" } }.freeze
        LIMIT = { limit: { type: :integer, minimum: 0, hint: "Default #{DEFAULT_LIMIT}, most #{MOST_ROWS}" } }.freeze

        declare "List a resource's records. total counts every match. Long text is cut; show has it whole.",
                position: 30, view: true, page: :index,
                params: Params[:resource, :filters, ORDER, :shape, LIMIT, :offset, :format, :parent]

        private

        #: () -> Result
        def call
          IndexQuery.open(index_opener, params) do |read|
            found, total = page_of(read)
            presenter = Admin::Reading::RecordPresenter.new(read.index.opened, read.plan)
            records = presenter.present(found, most: MOST_INCLUDED) { |texts| fill(read, texts) }
            Result.new({ resource: registration.name, records:, count: records.size, total:, **read.circumstances },
                       verbatim: %i[resource count total scope], links: links(read, found),
                       rows: { field: "records", layout: presenter.layout, allowance: ALLOWANCE, offset:,
                               more: found.any? && offset + found.size < total,
                               table: table?, columns: read.plan.fields })
          end
        end

        #: (IndexQuery, Hash[untyped, Admin::Reading::Pages::CellTexts]) -> void
        def fill(read, texts) = read.index.fill(texts, read.index.readable, read.plan.labels)

        #: (IndexQuery, Array[untyped]) -> Array[String?]
        def links(read, found)
          index = read.index
          index.lists_records? ? Admin::RecordLinks.new(index.opened, one_parent: !parent_id.nil?).of(found) : []
        end

        # The records, and how many there are in all. On the last page, that is known without counting.
        #: (IndexQuery) -> [Array[untyped], Integer]
        def page_of(read)
          rows, order = read.plan.rows(read.index)
          limit = [params.fetch("limit", DEFAULT_LIMIT).to_i, MOST_ROWS].min
          found = limit.zero? ? [] : rows.page(order:, offset:, limit:) #: Array[untyped]
          [found, found.size < limit && (found.any? || offset.zero?) ? offset + found.size : rows.total]
        end
      end
    end
  end
end
