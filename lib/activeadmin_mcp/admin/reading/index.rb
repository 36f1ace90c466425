# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource's index as this user gets it: its rows, and what may be read of them.
      class Index
        # @rbs @attributes: IndexAttributes
        # @rbs @csv: Pages::CsvExport
        # @rbs @filters: Filters::PageFilters?
        # @rbs @page: Pages::IndexPage
        # @rbs @query: Hash[String, untyped]
        # @rbs @renders: Array[bool]?
        # @rbs @selection: Records::Selection
        # @rbs @show: Pages::ShowProbe?
        # @rbs @tabs: Tabs?
        # @rbs @touched: bool

        # ActiveAdmin applies no tab for an id that it does not know. Many apps add a filter to a page that has none.
        WHOLE = { tab: "mcp-none", filters: { "mcp_none" => "true" }.freeze }.freeze

        attr_reader :opened #: OpenPage
        attr_reader :bypass #: RansackBypass

        # The caller applies the `filters`. `page` has the keys of the rows that the app is to find.
        #: [T] (PageOpener, ?tab: String?, ?filters: Hash[String, untyped], ?order: String?, ?page: Array[untyped]?,
        #   ?scopes: Array[Filters::ScopeCall], ?view: bool) { (instance) -> T } -> T
        def self.open(opener, tab: nil, filters: {}, order: nil, page: nil, scopes: [], view: false)
          tab = nil if opener.registration.tabs.empty?
          query = Index.query(tab, filters, order)
          held = RansackBypass.new(opener.registration.model, filters, scopes)
          held.hold do
            opener.open("index", query:, prepare: OpenPage.paging(page), view:) do |opened|
              yield(new(opened, query, held, (Paging.new(opened, query) unless page)).tap { held.release })
            end
          end
        end

        # The query string that the page's own tabs, filter form and headers send.
        #: (String?, Hash[String, untyped], String?) -> Hash[String, untyped]
        def self.query(tab, filters, order)
          { "scope" => tab, "q" => filters, "commit" => ("Filter" if filters.any?), "order" => order }.compact_blank
        end

        # Every row that some tab or filter would give.
        #: [T] (PageOpener) { (Index) -> T } -> T
        def self.whole(opener, &) = Index.open(opener, **WHOLE, &)

        #: (OpenPage, Hash[String, untyped], RansackBypass, Paging?) -> void
        def initialize(opened, query, bypass, paging)
          @opened = opened
          @query = query
          @bypass = bypass
          first = opened.reach { find_relation }
          @selection = Records::Selection.new(paging ? paging.all_from(first, touched: @touched) : first)
          @page = Pages::IndexPage.new(opened)
          @csv = Pages::CsvExport.new(opened)
          @attributes = IndexAttributes.new(self, @page, @csv, @selection)
        end

        #: () -> Registration
        def registration = opened.registration

        #: () -> Records::Rows
        def rows = @selection.rows

        # How many rows it stops at, if no page leads past them.
        #: () -> Integer?
        def cap = @selection.cap

        # False for a report whose lines have no key.
        #: () -> bool
        def lists_records? = !@selection.lacking.intersect?(Array(registration.model.primary_key))

        #: () -> ReadableAttributes
        def readable = @attributes.readable

        #: () -> untyped
        def handed = @attributes.handed

        #: () -> bool
        def show_hands_everything? = show.hands_everything?

        # Whether the browser gets the page, and not an error. A stand-in has no rows to give.
        #: () -> bool
        def renders? = (@renders ||= [!opened.dispatched? || try_render]).any?

        # Whether only a stock export hands over the rest of the columns, which does not make them readable.
        #: () -> bool
        def stock_export_only? = !readable.everything? && @csv.stock?

        #: () -> bool
        def offers_csv? = @csv.offered?

        #: () -> Tabs
        def tabs = @tabs ||= Tabs.new(opened)

        #: () -> Pages::ShowProbe
        def show = @show ||= Pages::ShowProbe.new(opened.opener, opened)

        #: (String) -> String?
        def tab_problem(name) = tabs.problem(name)

        #: () -> Filters::PageFilters
        def filters = @filters ||= Filters::PageFilters.new(opened)

        # The key of each sortable header, by its column's name.
        #: () -> Hash[String, String]
        def headers = page_columns.select(&:sort_key).to_h { |column| [column.title, column.sort_key.to_s] }

        # The rows as the page has them in an `order`, and under some `scopes`. Nil if it then keeps this user out.
        #: (?order: String?, ?scopes: Array[Filters::ScopeCall]) -> Records::Rows?
        def rows_with(order: nil, scopes: [])
          return rows if order.nil? && scopes.empty?

          opened.context.once([self, order, scopes]) do
            found = opened.opener.if_offered { reopen(order:, scopes:, &:rows) }
            next found if found.nil? || bypass.reached?

            found.with(scopes.reduce(found.relation) { |narrowed, call| call.apply(narrowed) })
          end
        end

        # Whether these filters would reach Ransack as they are.
        #: (Hash[String, untyped]) -> boolish
        def takes?(filters)
          opened.opener.if_offered do
            reopen(filters:) { |again| (again.bypass.removed + again.bypass.rewritten).empty? }
          end
        end

        # The query string that the app's redirects added.
        #: () -> Hash[String, untyped]
        def redirected = opened.visit.request.GET.to_h.reject { |name, value| @query[name] == value }

        # The columns that come as text.
        #: () -> Array[Pages::Column]
        def text_columns = drawing(readable).columns

        #: (ReadableAttributes, ?Array[String]?) -> Pages::IndexRows
        def drawing(readable, labels = nil) = Pages::IndexRows.new(opened, readable, (@page if renders?), @csv, labels)

        # `displays` has the texts of each record. `labels` are the only ones wanted.
        #: (Hash[untyped, Pages::CellTexts], ReadableAttributes, ?Array[String]?) -> void
        def fill(displays, readable, labels = nil)
          return if displays.empty?

          own = drawing(readable, labels)
          return unless own.any?
          return own.fill(displays, rows) unless @touched && rows.keyed?

          # What the app worked out for the first page's rows, it must work out for these.
          reopen(page: displays.keys.map(&:id)) { |again| again.drawing(readable, labels).fill(displays, rows) }
        end

        private

        #: [T] (?PageOpener, **untyped) { (Index) -> T } -> T
        def reopen(opener = opened.opener, **more, &block)
          Index.open(opener, tab: @query["scope"], filters: bypass.own, **more, &block)
        end

        #: () -> Array[Pages::Column]
        def page_columns = renders? ? @page.columns : []

        # One row stands for the rest, unless the app has worked on these very rows.
        #: () -> bool
        def try_render
          check = Pages::RenderCheck.new(opened.opener, "index")
          return true if check.passed?

          controller = opened.controller
          whole = controller.collection
          page = @touched ? opened.page : opened.page.limit(1)
          begin
            controller.set_collection_ivar(controller.apply_collection_decorator(page)) unless @touched
            bypass.hold { check.pass?(opened) { page.to_a.any? } }
          ensure
            controller.set_collection_ivar(whole)
          end
        end

        #: () -> untyped
        def find_relation
          controller = opened.controller
          # `collection` authorizes nothing if a callback has already set the rows.
          controller.authorize!(:read, registration.model)
          raise FailureReason.halted unless opened.template.end_with?("index")

          @touched = !controller.get_collection_ivar.nil?
          relation = registration.stock.index? && !@touched ? opened.all_pages : opened.page
          return relation if relation.is_a?(ActiveRecord::Relation) && registration.holds?(relation.klass)

          raise Refusal.new(:not_available, "#{registration.name}'s index is not a query of its table.")
        end
      end
    end
  end
end
