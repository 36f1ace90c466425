# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      # A built-in tool that reads a resource's index.
      class Search < BuiltIn
        SEARCH = {
          q: { type: :object,
               hint: "Filters that must all hold, each an attribute and a predicate: {\"name_cont\": \"an\", " \
                     "\"status_in\": [\"open\"], \"created_at_gteq\": \"2026-01-31\", " \
                     "\"name_or_email_start\": \"jo\"}. " \
                     "Also eq, not_eq, lt, lteq, gt, end, null, blank" },
          scope: { hint: "A tab of the index page. Left out, its default tab applies, which may not hold every record" }
        }.freeze

        BROKEN = "This user's index page raises an error in the browser, so it makes no attribute readable. " \
                 "The app must fix the page, or name attributes in `mcp reveal:`."

        private

        # Yields from inside the index page that `scope`, `q` and `parent_id` name, with the rows that it then has.
        #: [T] () { (Admin::Reading::Index, Admin::Reading::Question, Records::Rows) -> T } -> T
        def search
          tour = collection_tour
          tab = @arguments["scope"]&.then { |name| Admin::Reading::Tabs.find(registration, name)&.id }
          Admin::Reading::Index.open(tour, tab:, filters: @arguments.fetch("q", {}), view: true) do |index|
            question = Admin::Reading::Question.new(@reader, index.readable, @arguments, index)
            yield index, question, question.narrow(index.rows)
          end
        end

        # What else narrowed the rows.
        #: (Admin::Reading::Index) -> Hash[Symbol, untyped]
        def circumstances(index)
          added = index.added_filters
          notes = [(BROKEN unless registration.only || index.readable.everything? || index.renders?),
                   ("The admin added filters of its own: #{added.join(", ")}." if added.any?),
                   ("The admin's index stops at its first #{index.cap} rows, so this covers only those." if index.cap)]
          { scope: index.tabs.applied, **{ note: notes.compact.join(" ") }.compact_blank }
        end
      end
    end
  end
end
