# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A read of the index page that `scope`, `q` and `parent_id` name.
    class IndexQuery
      BROKEN = "This user's index page raises an error in the browser, so it makes no attribute readable. " \
               "The app must fix the page, or name attributes in `mcp reveal:`."

      attr_reader :index #: Admin::Reading::Index
      attr_reader :plan #: Admin::Reading::QueryPlan

      # Yields from inside the page.
      #: [T] (Admin::PageOpener, Hash[String, untyped]) { (IndexQuery) -> T } -> T
      def self.open(opener, params)
        tab = params["scope"]&.then { |name| Admin::Reading::Tabs.find(opener.registration, name)&.id }
        Admin::Reading::Index.open(opener, tab:, filters: params.fetch("q", {}), view: true) do |index|
          yield new(index, Admin::Reading::QueryPlan.new(opener.context, index.readable, params, index))
        end
      end

      #: (Admin::Reading::Index, Admin::Reading::QueryPlan) -> void
      def initialize(index, plan)
        @index = index
        @plan = plan
      end

      #: () -> Records::Rows
      def rows = plan.narrow(index.rows)

      # What else narrowed the rows.
      #: () -> Hash[Symbol, untyped]
      def circumstances
        added = index.added_filters
        notes = [(BROKEN unless index.registration.only || index.readable.everything? || index.renders?),
                 ("The admin added filters of its own: #{added.join(", ")}." if added.any?),
                 ("The admin's index stops at its first #{index.cap} rows, so this covers only those." if index.cap)]
        { scope: index.tabs.applied, **{ note: notes.compact.join(" ") }.compact_blank }
      end
    end
  end
end
