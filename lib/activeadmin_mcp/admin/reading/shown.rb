# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # One record as this user gets it: its show page, and its row on the index if it has one.
      class Shown
        # @rbs @index: Index?
        # @rbs @index_opened: bool?
        # @rbs @page: Pages::ShowPage
        # @rbs @readable: Readable?
        # @rbs @registration: Registration

        attr_reader :stop #: Stop
        attr_reader :record #: untyped

        #: [T] (Reader, Registration, id: String, parent_id: String?) { (Shown) -> T } -> T
        def self.open(reader, registration, id:, parent_id:)
          if registration.needs_parent?
            locator = Locator.new(registration)
            parent_id ||= locator.parent_id_for({ "id" => id }) { Locator.not_found(registration, id) }
          end
          Tour.new(reader, registration, parent_id).open("show", id:) { |stop| yield new(stop, id) }
        rescue Tour::Missing
          raise Locator.not_found(registration, id)
        end

        #: (Stop, String) -> void
        def initialize(stop, id)
          @stop = stop
          @registration = stop.registration
          @record = find(id)
          @page = Pages::ShowPage.new(stop, record, stop.secrets)
        end

        #: () -> Readable
        def readable
          @readable ||= Readable.new(@registration, stop.secrets, lacking: unselected) do
            handed = @page.stock? ? :all : index&.handed || []
            handed.is_a?(Array) ? handed + drawn : :all
          end
        end

        # The names that the page itself draws without a block.
        #: () -> Array[String]
        def drawn = @page.columns.filter_map(&:name)

        #: () -> untyped
        def id = (Records::Value.encode(record.id) if (Array(record.class.primary_key) - readable.names).empty?)

        #: () -> String
        def url = "#{stop.visit.request.base_url}#{stop.visit.request.path}"

        #: (Hash[untyped, Pages::Display]) -> void
        def fill(displays)
          return if @page.stock?

          @page.fill(displays.fetch(record), readable.displayed(@page.columns))
          # From the index's own row, which may carry more than the record does.
          if !readable.everything? && index&.drawing(readable)&.any?
            row = index&.then { |found| found.rows.where(key).relation.take }
          end
          index&.fill({ row => displays.fetch(record) }, readable) if row
        end

        #: () -> String
        def text
          stop.secrets.conceal(@registration.model.column_names - readable.names) if @registration.only
          @page.text
        end

        private

        #: (String) -> untyped
        def find(id)
          found = stop.reach { Gates::Lookup.record(stop.controller, id) }
          # `resource` authorizes nothing if a callback has already set the record.
          stop.controller.send(:authorize!, :read, found)
          Admin.undecorate(found).tap { |record| record.reload if stop.undone? }
        end

        #: () -> Hash[untyped, untyped]
        def key = Array(record.class.primary_key).to_h { |name| [name, record[name]] }

        #: () -> Array[String]
        def unselected = @registration.model.column_names - record.attribute_names

        # Nil unless this user's index lists the record.
        #: () -> Index?
        def index
          return @index if @index_opened

          @index_opened = true
          @index = stop.tour.if_offered do
            Index.whole(stop.tour) do |found|
              found.tap(&:handed) if found.lists_records? && found.rows.where(key).relation.exists?
            end
          end
        end
      end
    end
  end
end
