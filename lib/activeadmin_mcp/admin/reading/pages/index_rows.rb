# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # Draws what the index and its export show of some records, besides their readable attributes.
        class IndexRows
          # @rbs @csv: CsvExport
          # @rbs @labels: Array[String]?
          # @rbs @page: IndexPage?
          # @rbs @readable: ReadableAttributes
          # @rbs @opened: OpenPage

          # There is no `page` where it does not render. `labels` are the only ones wanted.
          #: (OpenPage, ReadableAttributes, IndexPage?, CsvExport, Array[String]?) -> void
          def initialize(opened, readable, page, csv, labels)
            @labels = labels
            @opened = opened
            @readable = readable
            @page = page
            @csv = csv
          end

          #: () -> bool
          def any? = columns.any?

          # Those whose text goes into `display`.
          #: () -> Array[Column]
          def columns = on_page + in_export

          # `displays` has the texts of each record, all of which are among `rows`.
          #: (Hash[untyped, CellTexts], Records::Rows) -> void
          def fill(displays, rows)
            preload(displays.keys)
            stand_for_collection(displays.keys, rows) if rows.keyed?
            decorated = displays.each_with_object({}.compare_by_identity) do |(record, display), all|
              all[@opened.controller.apply_decorator(record)] = display
            end
            # Asked afresh, because a label may depend on the rows.
            @page&.fill(decorated) { |column| wanted([column]).any? }
            @csv.fill(decorated, in_export)
          end

          private

          #: () -> Array[Column]
          def on_page
            page = @page
            page.nil? || page.only?(@readable.names) ? [] : wanted(page.columns + page.layout_columns)
          end

          #: (Array[Column]) -> Array[Column]
          def wanted(all) = @readable.displayed(all).select { |column| @labels.nil? || @labels&.include?(column.label) }

          #: () -> Array[Column]
          def in_export = @readable.everything? ? [] : wanted(@csv.columns)

          #: (Array[untyped]) -> void
          def preload(records)
            names = (on_page + in_export).filter_map(&:name).uniq
            links = names.select { |name| @opened.registration.model.reflect_on_association(name) }
            ActiveRecord::Associations::Preloader.new(records:, associations: links).call
          end

          # A block may read `collection`, expecting the rows that are being drawn.
          #: (Array[untyped], Records::Rows) -> void
          def stand_for_collection(records, rows)
            key = @opened.registration.model.primary_key
            page = rows.relation.where(key => records.map(&:id)).limit(records.size).offset(0)
            page = page.extending(*@opened.page.try(:extending_values))
            @opened.controller.set_collection_ivar(@opened.controller.apply_collection_decorator(page))
          end
        end
      end
    end
  end
end
