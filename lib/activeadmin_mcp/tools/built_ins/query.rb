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
            page = Admin::Reading::ResultPage.new(read.index, read.plan, offset:, limit:)
            records = page.rows(most: MOST_INCLUDED)
            total = page.total
            Result.new({ resource: registration.name, records:, count: records.size, total:, **read.circumstances },
                       verbatim: %i[resource count total scope], links: page.links(one_parent: !parent_id.nil?),
                       rows: { field: "records", names: page.names, layout: page.layout, allowance: ALLOWANCE, offset:,
                               more: records.any? && offset + records.size < total,
                               table: table?, columns: read.plan.fields })
          end
        end

        #: () -> Integer
        def limit = [params.fetch("limit", DEFAULT_LIMIT).to_i, MOST_ROWS].min
      end
    end
  end
end
