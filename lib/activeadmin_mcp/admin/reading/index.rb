# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource's index as this user gets it: its rows, and what may be read of them.
      class Index
        # @rbs @csv: Pages::CsvExport
        # @rbs @filters: HeldFilters
        # @rbs @handed: (Symbol | Array[String])?
        # @rbs @page: Pages::IndexPage
        # @rbs @readable: Readable?
        # @rbs @renders: Array[bool]?
        # @rbs @selection: Records::Selection
        # @rbs @show: Pages::ShowProspect?
        # @rbs @tab: String?
        # @rbs @touched: bool

        # ActiveAdmin applies no tab for an id that it does not know.
        NO_TAB = "mcp-none"
        # Many apps apply a default filter to a page that has none.
        NO_FILTER = { "mcp_none" => "true" }.freeze

        attr_reader :stop #: Stop

        # The caller applies the `filters`. `page` has the keys of the rows that the app is to find.
        #: [T] (Tour, ?tab: String?, ?filters: Hash[String, untyped], ?page: Array[untyped]?, ?view: bool)
        #   { (Index) -> T } -> T
        def self.open(tour, tab: nil, filters: {}, page: nil, view: false)
          tab = nil if tour.registration.tabs.empty?
          query = { "scope" => tab, "q" => filters, "commit" => ("Filter" if filters.any?) }.compact_blank
          held = HeldFilters.new(tour.registration.model, filters)
          held.hold do
            tour.open("index", query:, prepare: Stop.paging(page), view:) do |stop|
              yield(new(stop, tab, held, (Paging.new(stop, query) unless page)).tap { held.release })
            end
          end
        end

        # Every row that some tab or filter would give.
        #: [T] (Tour) { (Index) -> T } -> T
        def self.whole(tour, &) = Index.open(tour, tab: NO_TAB, filters: NO_FILTER, &)

        #: (Stop, String?, HeldFilters, Paging?) -> void
        def initialize(stop, tab, filters, paging)
          @stop = stop
          @tab = tab
          @filters = filters
          first = stop.reach { find_relation }
          @selection = Records::Selection.new(paging ? paging.all_from(first, touched: @touched) : first)
          @page = Pages::IndexPage.new(stop)
          @csv = Pages::CsvExport.new(stop)
        end

        #: () -> Registration
        def registration = stop.registration

        #: () -> Records::Rows
        def rows = @selection.rows

        # How many rows it stops at, if no page leads past them.
        #: () -> Integer?
        def cap = @selection.cap

        # False for a report whose lines have no key.
        #: () -> bool
        def lists_records? = !@selection.lacking.intersect?(Array(registration.model.primary_key))

        #: () -> Readable
        def readable
          @readable ||= Readable.new(registration, stop.secrets, lacking: @selection.lacking) do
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
        def renders? = (@renders ||= [!stop.dispatched? || try_render]).any?

        # Whether only a stock export hands over the rest of the columns, which does not make them readable.
        #: () -> bool
        def stock_export_only? = !readable.everything? && @csv.stock?

        #: () -> Tabs
        def tabs = Tabs.new(stop)

        #: () -> Pages::ShowProspect
        def show = @show ||= Pages::ShowProspect.new(stop.tour, stop)

        #: () -> Array[String]
        def added_filters = @filters.added

        #: (Readable) -> Pages::IndexRows
        def drawing(readable) = Pages::IndexRows.new(stop, readable, (@page if renders?), @csv)

        # `displays` has a Display for each record.
        #: (Hash[untyped, Pages::Display], Readable) -> void
        def fill(displays, readable)
          return unless displays.any? && drawing(readable).any?
          return drawing(readable).fill(displays, rows) unless @touched && rows.keyed?

          # What the app worked out for the first page's rows, it must work out for these.
          Index.open(stop.tour, tab: @tab, filters: @filters.own, page: displays.keys.map(&:id)) do |again|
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
          check = Pages::RenderCheck.new(stop.tour, "index")
          return true if check.passed?

          controller = stop.controller
          whole = controller.send(:collection)
          page = @touched ? stop.page : stop.page.limit(1)
          begin
            controller.send(:set_collection_ivar, controller.send(:apply_collection_decorator, page)) unless @touched
            check.pass?(stop) { page.to_a.any? }
          ensure
            controller.send(:set_collection_ivar, whole)
          end
        end

        #: () -> untyped
        def find_relation
          controller = stop.controller
          # `collection` authorizes nothing if a callback has already set the rows.
          controller.send(:authorize!, :read, registration.model)
          raise Visit::Diagnosis.halted unless stop.template.end_with?("index")

          @touched = !controller.send(:get_collection_ivar).nil?
          relation = stop.page
          return relation if relation.is_a?(ActiveRecord::Relation) && registration.holds?(relation.klass)

          raise Refusal.new(:not_available, "#{registration.name}'s index is not a query of its table.")
        end
      end
    end
  end
end
