# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A read of the index page that `scope`, `q` and `parent_id` name.
    class IndexQuery
      # @rbs @circumstances: Hash[Symbol, untyped]?

      BROKEN = "This user's index page raises an error in the browser, so it makes no attribute readable. " \
               "The app must fix the page, or name attributes in `mcp reveal:`."

      attr_reader :index #: Admin::Reading::Index
      attr_reader :plan #: Admin::Reading::QueryPlan

      # Yields from inside the page. A `summary` is an aggregate.
      #: [T] (Admin::PageOpener, Hash[String, untyped], ?summary: bool, ?view: bool) { (IndexQuery) -> T } -> T
      def self.open(opener, params, summary: false, view: true)
        tab = params["scope"]&.then { |name| Admin::Reading::Tabs.find(opener.registration, name)&.id }
        Admin::Reading::NestedIndex.open(opener, tab:, filters: params.fetch("q", {}), view:) do |index|
          yield new(index, Admin::Reading::QueryPlan.new(index, params, summary:))
        end
      end

      #: (Admin::Reading::Index, Admin::Reading::QueryPlan) -> void
      def initialize(index, plan)
        @index = index
        @plan = plan
      end

      #: () -> Records::Rows
      def rows = plan.rows(index).first

      # What else narrowed the rows.
      #: () -> Hash[Symbol, untyped]
      def circumstances = @circumstances ||= find_circumstances

      private

      #: () -> Hash[Symbol, untyped]
      def find_circumstances
        notes = [(BROKEN unless index.registration.only || index.readable.everything? || index.renders?), *filter_notes,
                 ("The admin's index stops at its first #{index.cap} rows, so this covers only those." if index.cap)]
        { scope: index.tabs.applied, **{ note: notes.compact.join(" ") }.compact_blank }
      end

      #: () -> Array[String]
      def filter_notes
        handled = plan.filters&.handled.to_a
        { "The admin redirected to this index with" => index.redirected.map do |name, value|
          CGI.unescape(value.to_query(name))
        end,
          "The admin added filters of its own" => index.bypass.added - handled,
          "The app's own code took over these filters" => handled,
          "The app's scopes did not narrow the rows for these filters" => plan.filters&.ignored.to_a }
          .compact_blank.map { |sentence, names| "#{sentence}: #{names.join(", ")}." }
      end
    end
  end
end
