# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # One page of a user's calls, newest first, in which a plan's stand as one entry.
    class Activity
      # @rbs @more: bool
      # @rbs @user: untyped

      PER_PAGE = 25

      attr_reader :page #: Integer
      attr_reader :entries #: Array[CallEntry | PlanView]
      # `token_id`, `resource` and `day`, as far as they are given.
      attr_reader :filters #: Hash[String, String]

      #: (untyped, untyped, Integer) -> void
      def initialize(user, request, page)
        @user = user
        @page = page
        @filters = request.query_parameters.slice("token_id", "resource", "day").select { |_, text| text in String }
                          .compact_blank
        calls = folded.includes(:token).order(id: :desc).offset((page - 1) * PER_PAGE).limit(PER_PAGE + 1).to_a
        @more = calls.size > PER_PAGE
        @entries = entries_for(calls.first(PER_PAGE), request)
      end

      #: () -> bool
      def more? = @more

      # Revoked ones too.
      #: () -> Array[untyped]
      def tokens = ApiToken.of(@user).where(id: own.distinct.pluck(:token_id) | [filters["token_id"]]).order(:id).to_a

      # The label and the name of each that has calls.
      #: () -> Array[untyped]
      def resources
        names = own.distinct.pluck(:resource) | [filters["resource"]]
        Admin::Catalog.current.registrations.select { |one| names.include?(one.name) }
                      .map { |one| [one.config.plural_resource_label.to_s, one.name] }.sort
      end

      private

      #: () -> untyped
      def own = Call.of(@user)

      #: () -> untyped
      def folded
        calls = filtered
        calls.where(plan_id: nil).or(calls.where(id: calls.where.not(plan_id: nil).group(:plan_id).select("MAX(id)")))
      end

      #: () -> untyped
      def filtered
        calls = own.where(filters.slice("token_id"))
        calls = calls.where(created_at: day.in_time_zone.all_day) if filters["day"]
        filters["resource"] ? Calls::Trail.about(calls, filters.fetch("resource").delete("\0")) : calls
      rescue ArgumentError
        own.none
      end

      # A longer year is out of a database's range.
      #: () -> Date
      def day = Date.iso8601(filters.fetch("day")[/\A\d{4}-\d\d-\d\d\z/].to_s)

      #: (Array[untyped], untyped) -> Array[CallEntry | PlanView]
      def entries_for(calls, request)
        plans = Plan.where(id: calls.filter_map(&:plan_id)).includes(:token).index_by(&:id)
        single = calls.reject { |call| plans.key?(call.plan_id) }
        entries = single.group_by(&:place)
                        .flat_map { |place, some| CallEntry.list(some, Person.at(place, @user, request)) }
                        .index_by(&:call)
        calls.map { |call| entries[call] || PlanView.new(plans.fetch(call.plan_id), @user, request) }
      end
    end
  end
end
