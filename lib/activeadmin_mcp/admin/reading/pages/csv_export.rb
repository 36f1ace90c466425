# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # The CSV download of an index page.
        class CsvExport
          # @rbs @config: untyped
          # @rbs @offered: bool?
          # @rbs @sources: Hash[Column, untyped]?
          # @rbs @opened: OpenPage

          #: (Registration) -> bool
          def self.stock?(registration) = registration.config.instance_variable_get(:@csv_builder).nil?

          #: (Registration) -> untyped
          def self.links(registration)
            index = registration.config.get_page_presenter(:index) || {}
            index.fetch(:download_links, registration.namespace.download_links)
          end

          # `opened` is at the index page, or at the download itself, which is then known to be `offered`.
          #: (OpenPage, ?offered: bool?) -> void
          def initialize(opened, offered: nil)
            @opened = opened
            @offered = offered
            @config = opened.registration.config
          end

          #: () -> bool
          def stock? = CsvExport.stock?(@opened.registration) && offered?

          #: () -> Array[Column]
          def columns = sources.keys

          #: (Hash[untyped, CellTexts], Array[Column]) -> void
          def fill(displays, wanted)
            wanted.product(displays.keys) do |column, record|
              text = @opened.secrets.reads.unless_read(record) { cell(column, record).to_s }
              displays.fetch(record).add_text(column.label, text) if text
            end
          end

          # What one of its columns makes of a record, which has been decorated.
          #: (Column, untyped) -> untyped
          def cell(column, record) = @opened.view.call_method_or_proc_on(record, sources[column])

          # The link is only the first guard: a callback may refuse the format.
          #: () -> bool
          def offered?
            @offered = linked? && @opened.opener.if_offered { passes_guards? } == true if @offered.nil?
            @offered ? true : false
          end

          private

          #: () -> Hash[Column, untyped]
          def sources
            @sources ||= begin
              # A copy, because the builder keeps the last user's view and columns.
              curated = !CsvExport.stock?(@opened.registration) && offered?
              drawn = curated ? @config.csv_builder.dup.exec_columns(@opened.view) : []
              drawn.to_h { |source| [column_of(source), source.data] }
            end
          end

          #: (untyped) -> Column
          def column_of(source)
            Column.new(ERB::Util.html_escape(source.name), source.data).tap do |column|
              next unless column.block

              column.use = Blocks::BlockUse.new(@opened, column.block) { |record| [@opened.view.call_method_or_proc_on(record, column.block), ""] }
            end
          end

          #: () -> bool
          def linked?
            @opened.controller.build_download_formats(CsvExport.links(@opened.registration)).include?(:csv)
          end

          # With no rows, so that it costs nothing even if the app builds the file itself.
          #: () -> bool
          def passes_guards?
            @opened.opener.open("index", format: "csv", prepare: OpenPage.paging([])) do |export|
              export.reach { export.rendering.empty? } && export.covers?(@opened)
            end
          end
        end
      end
    end
  end
end
