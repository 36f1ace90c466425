# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # One record as this user gets it: its show page, and its row on the index if it has one.
      class RecordPage
        # @rbs @form_fields: Array[String]?
        # @rbs @read_form: untyped
        # @rbs @index: Index?
        # @rbs @index_opened: bool?
        # @rbs @page: Pages::ShowPage
        # @rbs @readable: ReadableAttributes?
        # @rbs @registration: Registration

        attr_reader :opened #: OpenPage
        attr_reader :record #: untyped

        # `form_fields` gives the attributes that its edit form shows, from an opener.
        #: [T] (CallContext, Registration, id: String, parent_id: String?, form_fields: untyped, ?view: bool)
        #   { (RecordPage) -> T } -> T
        def self.open(context, registration, id:, parent_id:, form_fields:, view: false)
          PageOpener.to_record(context, registration, id, parent_id) do |opener|
            opener.open("show", id:, view:) { |opened| yield new(opened, id, form_fields) }
          end
        end

        #: (OpenPage, String, untyped) -> void
        def initialize(opened, id, form_fields)
          @read_form = form_fields
          @opened = opened
          @registration = opened.registration
          @record = find(id)
          @page = Pages::ShowPage.new(opened, record, opened.secrets)
        end

        #: () -> ReadableAttributes
        def readable
          @readable ||= ReadableAttributes.new(@registration, opened.secrets, lacking: unselected) do
            handed = @page.stock? ? :all : index&.handed || []
            handed.is_a?(Array) ? handed + drawn + form_fields : :all
          end
        end

        # As much of that as is known without drawing a page, if it has all of these attributes.
        #: (Array[String]) -> ReadableAttributes
        def readable_with(names)
          known = ReadableAttributes.new(@registration, opened.secrets, lacking: unselected) do
            next :all if @page.stock?

            (names - form_fields).empty? ? form_fields : form_fields + @page.listed
          end
          (names - known.names - opened.secrets.rule.withheld).empty? ? known : readable
        end

        # The names whose values the page itself draws.
        #: () -> Array[String]
        def drawn = @page.columns.filter_map(&:handed)

        # The rows and columns that come as text.
        #: () -> Array[Pages::Column]
        def text_columns
          return [] if !readable.displays? || @page.stock?

          readable.displayed(@page.columns) + (readable.everything? ? [] : index&.drawing(readable)&.columns.to_a)
        end

        #: () -> untyped
        def id = (Records::Value.encode(record.id) if (Array(record.class.primary_key) - readable.names).empty?)

        # Nil where it holds what may not be told.
        #: () -> String?
        def url
          request = opened.visit.request
          "#{request.base_url}#{request.path}" if RecordLinks.new(opened, one_parent: true).tells?(record)
        end

        #: (Hash[untyped, Pages::CellTexts]) -> void
        def fill(displays)
          return if @page.stock?

          @page.fill(displays.fetch(record), readable.displayed(@page.columns))
          fill_from_index(displays.fetch(record)) unless readable.everything?
        end

        #: () -> String
        def text
          opened.secrets.rule.conceal(@registration.model.column_names - readable.names) if @registration.only
          @page.text
        end

        #: () -> Array[String]
        def addresses = @page.addresses

        private

        # The index's own row may carry more than the record does.
        #: (Pages::CellTexts) -> void
        def fill_from_index(texts)
          found = index or return
          row = found.rows.where(key).relation.take if found.drawing(readable).any?
          opened.context.agent.probe { found.fill({ row => texts }, readable) } if row
        end

        #: () -> Array[String]
        def form_fields = @form_fields ||= @read_form.call(opened.opener)

        #: (String) -> untyped
        def find(id)
          found = opened.reach { RecordLookup.record(opened.controller, id) }
          # `resource` authorizes nothing if a callback has already set the record.
          opened.controller.authorize!(:read, found)
          record = Admin.record_in(found, @registration.model)
          return record if record.is_a?(ActiveRecord::Base)

          raise Refusal.new(:not_available, "#{@registration.name}'s show page is not of a stored record. Use query.")
        end

        #: () -> Hash[untyped, untyped]
        def key = Records::Stored.key(record)

        #: () -> Array[String]
        def unselected = @registration.model.column_names.reject { |name| record.has_attribute?(name) }

        # Nil unless this user's index lists the record.
        #: () -> Index?
        def index
          return @index if @index_opened

          @index_opened = true
          @index = opened.opener.if_offered do
            Index.whole(opened.opener) do |found|
              found.tap(&:handed) if found.lists_records? && found.rows.where(key).relation.exists?
            end
          end
        end
      end
    end
  end
end
