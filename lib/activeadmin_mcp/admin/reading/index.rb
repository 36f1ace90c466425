# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource's index as this user gets it: its rows, and what may be read of them.
      class Index
        # @rbs @csv: Pages::CsvExport
        # @rbs @filters: RansackBypass
        # @rbs @handed: (Symbol | Array[String])?
        # @rbs @page: Pages::IndexPage
        # @rbs @readable: ReadableAttributes?
        # @rbs @renders: Array[bool]?
        # @rbs @selection: Records::Selection
        # @rbs @show: Pages::ShowProbe?
        # @rbs @tab: String?
        # @rbs @touched: bool

        # ActiveAdmin applies no tab for an id that it does not know.
        NO_TAB = "mcp-none"
        # Many apps apply a default filter to a page that has none.
        NO_FILTER = { "mcp_none" => "true" }.freeze

        attr_reader :opened #: OpenPage

        # The caller applies the `filters`. `page` has the keys of the rows that the app is to find.
        #: [T] (PageOpener, ?tab: String?, ?filters: Hash[String, untyped], ?page: Array[untyped]?, ?view: bool)
        #   { (Index) -> T } -> T
        def self.open(opener, tab: nil, filters: {}, page: nil, view: false)
          tab = nil if opener.registration.tabs.empty?
          query = { "scope" => tab, "q" => filters, "commit" => ("Filter" if filters.any?) }.compact_blank
          held = RansackBypass.new(opener.registration.model, filters)
          held.hold do
            opener.open("index", query:, prepare: OpenPage.paging(page), view:) do |opened|
              yield(new(opened, tab, held, (Paging.new(opened, query) unless page)).tap { held.release })
            end
          end
        end

        # Every row that some tab or filter would give.
        #: [T] (PageOpener) { (Index) -> T } -> T
        def self.whole(opener, &) = Index.open(opener, tab: NO_TAB, filters: NO_FILTER, &)

        #: (OpenPage, String?, RansackBypass, Paging?) -> void
        def initialize(opened, tab, filters, paging)
          @opened = opened
          @tab = tab
          @filters = filters
          first = opened.reach { find_relation }
          @selection = Records::Selection.new(paging ? paging.all_from(first, touched: @touched) : first)
          @page = Pages::IndexPage.new(opened)
          @csv = Pages::CsvExport.new(opened)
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
        def readable
          @readable ||= ReadableAttributes.new(registration, opened.secrets, lacking: @selection.lacking) do
            handed == :all || show.hands_everything? ? :all : handed
          end
        end

        # What the index and its export hand over: :all, or the names that they draw without a block.
        #: () -> untyped
        def handed
          @handed ||= begin
            everything = (@page.stock? && renders?) || (stock_show_page? && @csv.stock?)
            names = everything ? registration.model.column_names : drawn + @csv.columns.filter_map(&:name)
            everything && @selection.lacking.empty? ? :all : names - @selection.lacking
          end
        end

        # The names that the page itself draws without a block.
        #: () -> Array[String]
        def drawn = renders? ? @page.columns.filter_map(&:name) : []

        # Whether the browser gets the page, and not an error. A stand-in has no rows to give.
        #: () -> bool
        def renders? = (@renders ||= [!opened.dispatched? || try_render]).any?

        # Whether only a stock export hands over the rest of the columns, which does not make them readable.
        #: () -> bool
        def stock_export_only? = !readable.everything? && @csv.stock?

        #: () -> Tabs
        def tabs = Tabs.new(opened)

        #: () -> Pages::ShowProbe
        def show = @show ||= Pages::ShowProbe.new(opened.opener, opened)

        #: () -> Array[String]
        def added_filters = @filters.added

        #: (ReadableAttributes) -> Pages::IndexRows
        def drawing(readable) = Pages::IndexRows.new(opened, readable, (@page if renders?), @csv)

        # `displays` has a Display for each record.
        #: (Hash[untyped, Pages::CellTexts], ReadableAttributes) -> void
        def fill(displays, readable)
          return unless displays.any? && drawing(readable).any?
          return drawing(readable).fill(displays, rows) unless @touched && rows.keyed?

          # What the app worked out for the first page's rows, it must work out for these.
          Index.open(opened.opener, tab: @tab, filters: @filters.own, page: displays.keys.map(&:id)) do |again|
            again.drawing(readable).fill(displays, rows)
          end
        end

        private

        # A stock export then gives no more than the developer has chosen to show.
        #: () -> bool
        def stock_show_page?
          !registration.curates?(:show) && Pages::CsvExport.stock?(registration) && show.stock_for_some?
        end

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
            check.pass?(opened) { page.to_a.any? }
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
          relation = opened.page
          return relation if relation.is_a?(ActiveRecord::Relation) && registration.holds?(relation.klass)

          raise Refusal.new(:not_available, "#{registration.name}'s index is not a query of its table.")
        end
      end
    end
  end
end
