# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Aggregate < BuiltIn
        MOST_GROUPS = 1000
        COUNT = { key: "count", operation: "count" }.freeze
        MEASURES = {
          group_by: { type: :array, hint: "Attributes, such as [\"status\", \"created_at:month\"]. A date takes " \
                                          ":day, :week, :month or :year" },
          metrics: { type: :array, hint: "Such as [\"count\", \"sum:price\"]; also avg, min, max. By default, count" }
        }.freeze

        declare "Count, sum or average all of a resource's matching records, as a whole or by group.",
                position: 50, page: :index, params: Params[:resource, :filters, MEASURES, :offset, :parent]

        private

        #: () -> Result
        def call
          IndexQuery.open(collection_opener, params) do |read|
            metrics = read.plan.columns(:metrics).presence || [COUNT]
            summary = Records::Summary.new(read.rows, groups: read.plan.columns(:groups), metrics:)
            groups = summary.page(offset:, limit: MOST_GROUPS + 1)
            Result.new({ resource: registration.name, groups: groups.first(MOST_GROUPS), **read.circumstances },
                       verbatim: %i[resource scope],
                       rows: { field: "groups", offset:, more: groups.size > MOST_GROUPS })
          end
        end
      end
    end
  end
end
