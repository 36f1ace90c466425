# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # Compares `query` with a resource's index: as it opens, and under each tab, header and filter.
      class IndexCheck
        # @rbs @check: ResourceCheck
        # @rbs @key: untyped
        # @rbs @tab: String?

        #: (ResourceCheck) -> void
        def initialize(check)
          @check = check
          @key = check.registration.model.primary_key
        end

        # Gives the records of its first page.
        #: () -> Array[untyped]
        def run
          page = @check.in_browser("index") { |browser| browser.index_page({}) } or return []
          return [] unless compare("index", {}, {}) && whole_read?

          controls, records = with_rows(IndexControls.new(page))
          controls.tabs.each { |tab| count(:tabs, [compare("tab #{tab}", { "scope" => tab }, { scope: tab })]) }
          controls.headers.each { |key| count(:headers, %w[asc desc].lazy.map { |way| header(key, "#{key}_#{way}") }) }
          filters(controls, records)
          records
        end

        private

        # An empty page has no headers, so the first tab with rows stands for it.
        #: (IndexControls) -> [IndexControls, Array[untyped]]
        def with_rows(controls)
          [nil, *controls.tabs].each do |tab|
            query = { "scope" => tab }.compact
            records = @check.in_browser { |browser| browser.records(query) }.presence or next
            page = tab && @check.in_browser { |browser| browser.index_page(query) }
            @tab = tab
            return [page ? IndexControls.new(page) : controls, records]
          end
          [controls, []]
        end

        # Described, with its display, and as a count.
        #: () -> bool
        def whole_read?
          %w[describe_resource query aggregate].all? do |tool|
            @check.call(tool).then do |result|
              !result.key?(:code) || @check.refused(tool, result)
            end
          end
        end

        # What does not work in the browser does not count.
        #: (Symbol, untyped) -> void
        def count(kind, verdicts)
          known = [] #: Array[bool]
          verdicts.each { |verdict| break unless verdict.nil? || known.push(verdict).last }
          @check.count(kind, known.all?) unless known.empty?
        end

        #: (String, String) -> bool?
        def header(key, order)
          compare("header #{key}", { "order" => order }, { order: }) { Causes.new(@check.opener).of_header(key) }
        end

        #: (IndexControls, Array[untyped]) -> void
        def filters(controls, records)
          values = FilterValues.new(@check.registration.model, records)
          controls.filters.each do |keys|
            tries = keys.flat_map { |key, offered| [key].product(values.for(key, offered)) }
            count(:filters, tries.lazy.map do |key, (given, sent)|
              compare("filter #{key}", { "q" => { key => sent }, "commit" => "Filter" }, { q: { key => given } }) do
                Causes.new(@check.opener).of_filter(key)
              end
            end)
          end
        end

        # Whether the rows are the same. Nil if the browser gets none to compare with.
        #: (String, Hash[String, untyped], Hash[Symbol, untyped]) ?{ () -> [Symbol, String?]? } -> bool?
        def compare(what, query, arguments, &)
          ids, total = @check.in_browser { |browser| browser.rows({ "scope" => @tab, **query }.compact) }
          return unless ids

          shape = { limit: [ids.size, 1].max, fields: Array(@key).presence, scope: @tab }
          result = @check.call("query", **shape, **arguments)
          # Ransack leaves such a scope out, so the page does not filter either.
          return if result[:error]&.include?(Admin::Reading::RansackCheck::NOT_APPLIED)
          return @check.refused(what, result, &) if result.key?(:code)
          return true if same_rows?(result, ids, total)

          @check.add(:wrong, "#{what}: #{arguments.to_json} gives #{summary(ids_in(result), result[:total])}, " \
                             "and the page #{summary(ids, total)}")
          false
        end

        # An index that stops at its first rows says so in a note.
        #: (Hash[Symbol, untyped], Array[untyped], Integer?) -> bool
        def same_rows?(result, ids, total)
          (ids.none? || ids_in(result) == ids.first(Tools::BuiltIns::Query::MOST_ROWS)) &&
            (result[:total] == total || result[:note].to_s.include?("stops at"))
        end

        #: (Array[untyped], Integer?) -> String
        def summary(ids, total) = "#{total} rows from #{ids.first(5).to_json}"

        #: (Hash[Symbol, untyped]) -> Array[untyped]
        def ids_in(result)
          result[:records].map { |record| @key.is_a?(Array) ? record.values_at(*@key) : record[@key] }
        end
      end
    end
  end
end
