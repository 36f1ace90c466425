# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource's index as this user gets it: its rows, and what may be read of them.
      class Index
        # @rbs @csv: Pages::CsvExport
        # @rbs @handed: (Symbol | Array[String])?
        # @rbs @page: Pages::IndexPage
        # @rbs @readable: Readable?
        # @rbs @secrets: Secrets
        # @rbs @show: Pages::ShowProspect?

        # ActiveAdmin applies no tab for an id that it does not know.
        NO_TAB = "mcp-none"

        attr_reader :stop #: Stop
        attr_reader :rows #: Records::Rows

        # `filters` are shown to the app's code, as a browser's would be, but the caller applies them.
        #: [T] (Tour, ?tab: String?, ?filters: Hash[String, untyped]) { (Index) -> T } -> T
        def self.open(tour, tab: nil, filters: {})
          tab = nil if tour.registration.tabs.empty?
          query = { "scope" => tab, "q" => filters, "commit" => ("Filter" if filters.any?) }.compact_blank
          prepare = ->(controller) { controller.instance_variable_set(:@_mcp_filters, filters) }
          tour.open("index", query:, prepare:) { |stop| yield new(stop) }
        end

        #: (Stop) -> void
        def initialize(stop)
          @stop = stop
          @rows = stop.reach { find_rows }
          @secrets = stop.tour.reader.secrets(registration)
          @page = Pages::IndexPage.new(stop)
          @csv = Pages::CsvExport.new(stop)
        end

        #: () -> Registration
        def registration = stop.registration

        #: () -> Readable
        def readable
          @readable ||= Readable.new(registration, @secrets) do
            handed == :all || show.hands_everything? ? :all : handed
          end
        end

        # What the index and its export hand over: :all, or the names that they draw without a block.
        #: () -> untyped
        def handed = @handed ||= @page.stock? || @csv.hands_everything? ? :all : drawn + @csv.columns.filter_map(&:name)

        # The names that the page itself draws without a block.
        #: () -> Array[String]
        def drawn = @page.columns.filter_map(&:name)

        #: () -> Tabs
        def tabs = Tabs.new(stop)

        #: () -> Pages::ShowProspect
        def show = @show ||= Pages::ShowProspect.new(stop.tour)

        # The names of the filters that the app's own code put on the page.
        #: () -> Array[String]
        def added_filters = stop.controller.instance_variable_get(:@_mcp_added_filters).to_a

        #: (Readable) -> bool
        def draws?(readable) = readable.displays? && (@page.draws?(on_page(readable)) || in_export(readable).any?)

        # `displays` has a Display for each record.
        #: (Hash[untyped, Pages::Display], Readable) -> void
        def fill(displays, readable)
          return unless displays.any? && draws?(readable)

          wanted = [on_page(readable), in_export(readable)]
          preload(displays.keys, wanted.flatten)
          stand_for_collection(displays.keys)
          decorated = displays.each_with_object({}.compare_by_identity) do |(record, display), all|
            all[stop.controller.send(:apply_decorator, record)] = display
          end
          [@page, @csv].zip(wanted) { |page, columns| page.fill(decorated, columns.to_a) }
        end

        private

        #: () -> Records::Rows
        def find_rows
          controller = stop.controller
          # `collection` authorizes nothing if a callback has already set the rows.
          controller.send(:authorize!, :read, registration.model)
          raise Visit::Diagnosis.halted unless stop.template.end_with?("index")

          relation = controller.send(:collection).try(:except, :limit, :offset)
          if relation.is_a?(ActiveRecord::Relation) && registration.holds?(relation.klass)
            return Records::Rows.new(relation)
          end

          raise Refusal.new(:not_available, "#{registration.name}'s index is not a query of its table.")
        end

        #: (Readable) -> Array[Pages::Column]
        def on_page(readable) = readable.displayed(@page.columns)

        #: (Readable) -> Array[Pages::Column]
        def in_export(readable) = readable.everything? ? [] : readable.displayed(@csv.columns)

        #: (Array[untyped], Array[Pages::Column]) -> void
        def preload(records, columns)
          links = columns.filter_map { |column| column.name && registration.model.reflect_on_association(column.name) }
          ActiveRecord::Associations::Preloader.new(records:, associations: links.map(&:name).uniq).call
        end

        # A block may read `collection`, expecting the rows that are being drawn.
        #: (Array[untyped]) -> void
        def stand_for_collection(records)
          key = registration.model.primary_key or return
          page = rows.relation.where(key => records.map(&:id)).limit(records.size).offset(0)
          stop.controller.send(:set_collection_ivar, stop.controller.send(:apply_collection_decorator, page))
        end
      end
    end
  end
end
