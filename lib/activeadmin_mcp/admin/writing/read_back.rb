# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A written record as this user may now read it.
      class ReadBack
        # @rbs @form_fields: Array[String]
        # @rbs @parent_id: String?
        # @rbs @reader: Reading::Reader
        # @rbs @record: untyped
        # @rbs @registration: Registration

        UNREADABLE = "The record is not one that you can read now, so only its id is given."

        # A write may have moved the record to another parent.
        #: (Reading::Tour, untyped) -> Reading::Tour
        def self.tour_of(tour, record)
          registration = tour.registration
          parent_id = Locator.new(registration).parent_id_of(record) || tour.parent_id if registration.needs_parent?
          Reading::Tour.new(tour.reader, registration, parent_id)
        end

        # `form_fields` are the attributes that its form has shown, which is not drawn again.
        #: (Reading::Tour, untyped, Array[String]) -> void
        def initialize(tour, record, form_fields)
          @reader = tour.reader
          @registration = tour.registration
          @record = record
          @form_fields = form_fields
          @parent_id = ReadBack.tour_of(tour, record).parent_id
        end

        # Yields its Readable, the record as its page has it, and its Shown if it has a show page.
        # Gives nil if no page has it. A page that fails must not turn a write into a failure.
        # Curated pages cost as much as the write, so they are drawn only to judge `wanted` attributes.
        #: [T] (?Array[String]) { (Reading::Readable, untyped, Reading::Shown?) -> T } -> T?
        def open(wanted = @record.class.column_names, &block)
          tour = Reading::Tour.new(@reader, @registration, @parent_id)
          Deadline.enforce do
            @reader.log.watch { tour.has?("show") ? on_show_page(wanted, &block) : on_index(tour, &block) }
          end
        rescue Refusal
          nil
        end

        # What `show` gives, with nothing filtered or cut.
        #: () -> Hash[String, untyped]
        def values
          open do |readable, record, shown|
            next readable.values(record, readable.names) unless shown

            presenter = Reading::Presenter.new(shown.stop, Reading::Question.new(@reader, shown.readable, {}))
            presenter.present([record], most: 0) { |displays| shown.fill(displays) }.first
          end || {}
        end

        private

        #: (Array[String]) { (Reading::Readable, untyped, Reading::Shown?) -> untyped } -> untyped
        def on_show_page(wanted)
          id = @record.to_param
          Reading::Shown.open(@reader, @registration, id:, parent_id: @parent_id, form_fields: @form_fields) do |shown|
            yield shown.readable_with(wanted), shown.record, shown if shown.record.id == @record.id
          end
        end

        #: (Reading::Tour) { (Reading::Readable, untyped, Reading::Shown?) -> untyped } -> untyped
        def on_index(tour)
          Reading::Index.whole(tour) do |index|
            next unless index.lists_records?

            row = index.rows.where(Records::Stored.key(@record)).relation.take or next
            lacking = @registration.model.column_names - row.attribute_names
            readable = Reading::Readable.new(@registration, index.stop.secrets, lacking:) do
              index.handed == :all ? :all : index.handed + @form_fields
            end
            yield readable, row, nil
          end
        end
      end
    end
  end
end
