# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # All that an update changed and the caller may know: readable attributes, and what the form shows.
      class UpdateChanges
        # @rbs @after: untyped
        # @rbs @filled: Forms::FilledForm
        # @rbs @form_changes: FormChanges?
        # @rbs @in_form: Hash[String, untyped]
        # @rbs @reversal: UpdateReversal?
        # @rbs @shown_names: Array[String]
        # @rbs @unasked_children: Array[String]

        # The record as it was stored.
        attr_reader :before #: untyped
        # Its version, where nothing is to be saved.
        attr_reader :version #: String?

        # It is made inside the form's visit.
        #: (Forms::FilledForm) -> void
        def initialize(filled)
          @filled = filled
          # A reader that the form has called may have changed the page's own copy.
          @after = @before = Records::Stored.copy(filled.page.record) || raise(ActiveRecord::RecordNotFound)
          @shown_names = filled.form.shown_names
          @in_form = {}
          @unasked_children = []
          if filled.changes?
            @form_changes = FormChanges.new(filled.inside)
            @reversal = UpdateReversal.new(filled, @before)
          else
            @version = filled.form.version_of(@before)
          end
        end

        # Takes the record that the save has found, which someone may have changed since the form was drawn.
        #: (untyped) -> untyped
        def start_from(record)
          raise ActiveRecord::RecordNotFound unless record.id == before.id
          return record if Changes.new(before, record).columns.empty?

          @before = Records::Stored.copy(record) || raise(ActiveRecord::RecordNotFound)
          record
        end

        #: (SavedForm) -> void
        def end_at(saved)
          @after = Records::Stored.copy(saved.record) || saved.record
          changes = @form_changes or return
          @in_form, @unasked_children = changes.after(saved.record, saved.redrawn)
          @reversal&.end_at(@after)
        end

        #: () -> Array[String]
        def columns = Changes.new(before, @after).columns

        # `record`, `changes`, `also_changed` and the view's `link`, or nil if no page has the record now.
        #: () -> Hash[Symbol, untyped]?
        def read_back
          reader = ReadBack.new(@filled.page.opened.opener, @after, @shown_names)
          reader.open(columns - stamps) do |readable, record, page|
            values = readable.values(record, readable.names)
            all = with_form(Changes.new(before, @after).readable(readable, values))
            { record: values, layout: readable.layout, changes: all, also_changed: unasked(all.keys).presence,
              link: page&.opened&.url_of(record) }.compact
          end
        end

        # `changes` and `also_changed` for a record that only its edit form shows.
        #: (RedrawnForm) -> Hash[Symbol, untyped]
        def in_form_only(redrawn)
          return {} unless @in_form.any? && redrawn.values

          { changes: in_form, also_changed: unasked(in_form.keys).presence }.compact
        end

        # Whether the form shows all that changed, so that no other page could add to it.
        #: () -> bool
        def all_in_form? = (columns - stamps - (@in_form.keys & @shown_names)).empty?

        # Those of the form, for when no other page is opened.
        #: () -> Hash[String, untyped]
        def in_form = with_form({})

        # What the history keeps, beside the `changes` that were told.
        #: (Hash[String, untyped]) -> Hash[Symbol, untyped]
        def for_history(changes)
          undo = @reversal&.to_h(@in_form)
          { changes: changes.except(*stamps), undo: undo && @reversal&.with_unasked(undo, unasked(changes.keys)) }
        end

        private

        # A plain column that the save left alone was changed by someone else.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def with_form(attributes)
          untouched = (before.class.column_names - columns).select { |name| Records.generated?(before.class, name) }
          @in_form.except(*untouched).merge(attributes.reject { |_, (old, new)| old == new })
        end

        #: () -> Array[String]
        def stamps = Records::Stored.stamps(@after.class)

        #: (Array[String]) -> Array[String]
        def unasked(names)
          inside = @filled.inside
          asked = inside.names + (inside.values.keys + inside.resent).flat_map { |field| field.storage.names }
          (names - asked - stamps) | @unasked_children
        end
      end
    end
  end
end
