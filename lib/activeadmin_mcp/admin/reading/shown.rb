# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # One record as this user gets it: its show page, and its row on the index if it has one.
      class Shown
        # @rbs @form_fields: Array[String]?
        # @rbs @given_id: String
        # @rbs @index: Index?
        # @rbs @index_opened: bool?
        # @rbs @page: Pages::ShowPage
        # @rbs @readable: Readable?
        # @rbs @registration: Registration

        attr_reader :stop #: Stop
        attr_reader :record #: untyped

        # `form_fields` are the attributes that its edit form shows, for a caller that has drawn it already.
        #: [T] (Reader, Registration, id: String, parent_id: String?, ?form_fields: Array[String]?, ?view: bool)
        #   { (Shown) -> T } -> T
        def self.open(reader, registration, id:, parent_id:, form_fields: nil, view: false)
          Tour.to_record(reader, registration, id, parent_id) do |tour|
            tour.open("show", id:, view:) { |stop| yield new(stop, id, form_fields) }
          end
        end

        #: (Stop, String, Array[String]?) -> void
        def initialize(stop, id, form_fields)
          @given_id = id
          @form_fields = form_fields
          @stop = stop
          @registration = stop.registration
          @record = find(id)
          @page = Pages::ShowPage.new(stop, record, stop.secrets)
        end

        #: () -> Readable
        def readable
          @readable ||= Readable.new(@registration, stop.secrets, lacking: unselected) do
            handed = @page.stock? ? :all : index&.handed || []
            handed.is_a?(Array) ? handed + drawn + form_fields : :all
          end
        end

        # As much of that as is known without drawing a page, if it has all of these attributes.
        #: (Array[String]) -> Readable
        def readable_with(names)
          known = Readable.new(@registration, stop.secrets, lacking: unselected) { @page.stock? ? :all : form_fields }
          (names - known.names - stop.secrets.rule.withheld).empty? ? known : readable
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
          fill_from_index(displays.fetch(record)) unless readable.everything?
        end

        #: () -> String
        def text
          stop.secrets.rule.conceal(@registration.model.column_names - readable.names) if @registration.only
          @page.text
        end

        private

        # The index's own row may carry more than the record does.
        #: (Pages::Display) -> void
        def fill_from_index(texts)
          found = index or return
          row = found.rows.where(key).relation.take if found.drawing(readable).any?
          stop.tour.reader.agent.probe { found.fill({ row => texts }, readable) } if row
        end

        #: () -> Array[String]
        def form_fields = @form_fields ||= Forms::Page.shown_names(stop.tour, @given_id)

        #: (String) -> untyped
        def find(id)
          found = stop.reach { Gates::Lookup.record(stop.controller, id) }
          # `resource` authorizes nothing if a callback has already set the record.
          stop.controller.send(:authorize!, :read, found)
          Admin.undecorate(found)
        end

        #: () -> Hash[untyped, untyped]
        def key = Records::Stored.key(record)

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
