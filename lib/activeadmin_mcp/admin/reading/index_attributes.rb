# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What may be read of an index's rows, by what its page, its export and the show page draw.
      class IndexAttributes
        # @rbs @csv: Pages::CsvExport
        # @rbs @handed: (Symbol | Array[String])?
        # @rbs @index: Index
        # @rbs @page: Pages::IndexPage
        # @rbs @readable: ReadableAttributes?
        # @rbs @selection: Records::Selection

        #: (Index, Pages::IndexPage, Pages::CsvExport, Records::Selection) -> void
        def initialize(index, page, csv, selection)
          @index = index
          @page = page
          @csv = csv
          @selection = selection
        end

        #: () -> ReadableAttributes
        def readable
          @readable ||= ReadableAttributes.new(registration, @index.opened.secrets, lacking: @selection.lacking) do
            handed == :all || @index.show_hands_everything? ? :all : handed
          end
        end

        # What the index and its export hand over: :all, or the names whose values they draw.
        #: () -> untyped
        def handed
          @handed ||= begin
            everything = (@page.stock? && @index.renders?) || (stock_show_page? && @csv.stock?)
            names = everything ? registration.model.column_names : drawn + parent_key
            everything && @selection.lacking.empty? ? :all : names - @selection.lacking
          end
        end

        private

        #: () -> Registration
        def registration = @index.registration

        #: () -> Array[String]
        def drawn = (@index.renders? ? @page.handed : []) + @csv.columns.filter_map(&:handed)

        # The page's address shows it.
        #: () -> Array[String]
        def parent_key = registration.needs_parent? ? [*UrlIds.new(registration).parent_association&.foreign_key] : []

        # A stock export then gives no more than the developer has chosen to show.
        #: () -> bool
        def stock_show_page?
          !registration.curates?(:show) && Pages::CsvExport.stock?(registration) && @index.show.stock_for_some?
        end
      end
    end
  end
end
