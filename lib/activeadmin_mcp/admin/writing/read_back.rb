# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A written record as this user may now read it.
      class ReadBack
        # @rbs @form_fields: Array[String]
        # @rbs @parent_id: String?
        # @rbs @context: CallContext
        # @rbs @record: untyped
        # @rbs @registration: Registration

        UNREADABLE = "The record is not one that you can read now, so only its id is given."

        # A write may have moved the record to another parent.
        #: (PageOpener, untyped) -> PageOpener
        def self.opener_for(opener, record)
          registration = opener.registration
          parent_id = UrlIds.new(registration).parent_id_of(record) || opener.parent_id if registration.needs_parent?
          PageOpener.new(opener.context, registration, parent_id)
        end

        # What `show` gives of a form's record. It is asked once.
        #: (Forms::Form) -> Hash[String, untyped]
        def self.shown_with(form)
          opened = form.page.opened
          opened.context.once([self, form]) { new(opened.opener, form.page.record, form.shown_names).values }
        end

        # `form_fields` are the attributes that its form has shown, which is not drawn again.
        #: (PageOpener, untyped, Array[String]) -> void
        def initialize(opener, record, form_fields)
          @context = opener.context
          @registration = opener.registration
          @record = record
          @form_fields = form_fields
          @parent_id = ReadBack.opener_for(opener, record).parent_id
        end

        # Yields its readable attributes, the record as its page has it, and its RecordPage if it has a show page.
        # Gives nil if no page has it. A page that fails must not turn a write into a failure.
        # Curated pages cost as much as the write, so they are drawn only to judge `wanted` attributes.
        #: [T] (?Array[String]) { (Reading::ReadableAttributes, untyped, Reading::RecordPage?) -> T } -> T?
        def open(wanted = @record.class.column_names, &block)
          opener = PageOpener.new(@context, @registration, @parent_id)
          Deadline.enforce do
            @context.log.watch { opener.has?("show") ? on_show_page(wanted, &block) : on_index(opener, &block) }
          end
        rescue Refusal
          nil
        end

        # What `show` gives, with nothing filtered or cut.
        #: () -> Hash[String, untyped]
        def values
          open do |readable, record, shown|
            next readable.values(record, readable.names) unless shown

            presenter = Reading::RecordPresenter.new(shown.opened, Reading::QueryPlan.new(shown, {}))
            presenter.present([record], most: 0) { |displays| shown.fill(displays) }.first
          end || {}
        end

        private

        #: (Array[String]) { (Reading::ReadableAttributes, untyped, Reading::RecordPage?) -> untyped } -> untyped
        def on_show_page(wanted)
          id = @record.to_param
          form_fields = ->(_opener) { @form_fields }
          Reading::RecordPage.open(@context, @registration, id:, parent_id: @parent_id, form_fields:) do |shown|
            yield shown.readable_with(wanted), shown.record, shown if shown.record.id == @record.id
          end
        end

        #: (PageOpener) { (Reading::ReadableAttributes, untyped, Reading::RecordPage?) -> untyped } -> untyped
        def on_index(opener)
          Reading::Index.whole(opener) do |index|
            next unless index.lists_records?

            row = index.rows.where(Records::Stored.key(@record)).relation.take or next
            lacking = @registration.model.column_names - row.attribute_names
            readable = Reading::ReadableAttributes.new(@registration, index.opened.secrets, lacking:) do
              index.handed == :all ? :all : index.handed + @form_fields
            end
            yield readable, row, nil
          end
        end
      end
    end
  end
end
