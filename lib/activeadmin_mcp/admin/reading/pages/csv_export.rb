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
          # @rbs @stop: Stop

          #: (Registration) -> bool
          def self.stock?(registration) = registration.config.instance_variable_get(:@csv_builder).nil?

          #: (Registration) -> untyped
          def self.links(registration)
            index = registration.config.get_page_presenter(:index) || {}
            index.fetch(:download_links, registration.namespace.download_links)
          end

          # `stop` is at the index page.
          #: (Stop) -> void
          def initialize(stop)
            @stop = stop
            @config = stop.registration.config
          end

          #: () -> bool
          def stock? = CsvExport.stock?(@stop.registration) && offered?

          #: () -> Array[Column]
          def columns = sources.keys

          #: (Hash[untyped, Display], Array[Column]) -> void
          def fill(displays, wanted)
            wanted.product(displays.keys) do |column, record|
              text = @stop.secrets.reads.unless_read(record) do
                @stop.view.call_method_or_proc_on(record, sources[column]).to_s
              end
              displays.fetch(record).add_text(column.label, text) if text
            end
          end

          private

          #: () -> Hash[Column, untyped]
          def sources
            @sources ||= begin
              # A copy, because the builder keeps the last user's view and columns.
              curated = !CsvExport.stock?(@stop.registration) && offered?
              drawn = curated ? @config.csv_builder.dup.exec_columns(@stop.view) : []
              drawn.to_h { |column| [Column.new(ERB::Util.html_escape(column.name), column.data), column.data] }
            end
          end

          # The link is only the first guard: a callback may refuse the format.
          #: () -> bool
          def offered?
            @offered = linked? && @stop.tour.if_offered { passes_guards? } == true if @offered.nil?
            @offered ? true : false
          end

          #: () -> bool
          def linked?
            @stop.controller.send(:build_download_formats, CsvExport.links(@stop.registration)).include?(:csv)
          end

          # With no rows, so that it costs nothing even if the app builds the file itself.
          #: () -> bool
          def passes_guards?
            @stop.tour.open("index", format: "csv", prepare: Stop.paging([])) do |export|
              export.reach { export.rendering.empty? } && export.covers?(@stop)
            end
          end
        end
      end
    end
  end
end
