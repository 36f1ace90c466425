# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Aggregate < Search
        MOST_GROUPS = 1000
        COUNT = { key: "count", operation: "count" }.freeze

        DESCRIPTION = "Count, sum or average all of a resource's matching records, as a whole or by group."
        PARAMS = {
          **RESOURCE, **SEARCH,
          group_by: { type: :array, hint: "Attributes, such as [\"status\", \"created_at:month\"]. A date takes " \
                                          ":day, :week, :month or :year" },
          metrics: { type: :array, hint: "Such as [\"count\", \"sum:price\"]; also avg, min, max. By default, count" },
          **OFFSET, **PARENT
        }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          search do |index, question, rows|
            metrics = question.columns(:metrics).presence || [COUNT]
            summary = Records::Summary.new(rows, groups: question.columns(:groups), metrics:)
            groups = summary.page(offset:, limit: MOST_GROUPS + 1)
            { result: { resource: registration.name, groups: groups.first(MOST_GROUPS), **circumstances(index) },
              rows: { field: "groups", offset:, more: groups.size > MOST_GROUPS } }
          end
        end
      end
    end
  end
end
