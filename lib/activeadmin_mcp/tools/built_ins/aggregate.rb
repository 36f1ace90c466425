# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Aggregate < BuiltIn
        MOST_GROUPS = 1000
        MEASURES = {
          group_by: { type: :array, hint: "Such as status, team_id (adds its name), customer.tier, created_at:month" },
          metrics: { type: :array, hint: "count (default), sum:price; also avg, min, max" },
          order: { hint: "Such as count_desc or sum:price_desc" }, limit: { type: :integer, minimum: 1 }
        }.freeze

        declare "Count, sum, average or rank all matching records, whole or by group.",
                position: 50, view: true, page: :index,
                params: Params[:resource, :same_filters, MEASURES, :offset, :format, :parent]

        private

        #: () -> Result
        def call
          IndexQuery.open(index_opener, params, summary: true) do |read|
            by = read.plan.columns(:groups)
            metrics = read.plan.columns(:metrics)
            summary = Records::Summary.new(read.rows, groups: by, metrics:, order: read.plan.order)
            found = summary.page(offset:, limit: limit + 1)
            groups = found.first(limit)
            texts = name_records(read.plan, groups)
            Result.new({ resource: registration.name, groups:, **read.circumstances },
                       verbatim: %i[resource scope],
                       rows: { field: "groups", layout: { texts: }, offset:, more: found.size > limit, table: table?,
                               columns: (by + metrics).pluck(:key) })
          end
        end

        #: () -> Integer
        def limit = [params.fetch("limit", MOST_GROUPS).to_i, MOST_GROUPS].min

        #: (Admin::Reading::QueryPlan, Array[Hash[String, untyped]]) -> Array[String]
        def name_records(plan, groups)
          plan.groups&.name_records(groups).to_a.tap { |added| context.collect_secrets(registration) if added.any? }
        end
      end
    end
  end
end
