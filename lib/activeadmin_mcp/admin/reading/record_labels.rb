# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The names by which the admin calls a resource's records. Each is drawn text, and so obeys the rules of
      # `display`.
      class RecordLabels
        # @rbs @index: Index

        #: (Index) -> void
        def initialize(index)
          @index = index
        end

        # Nil if it takes a secret, or more than this user's pages show. The record must be freshly loaded.
        #: (untyped) -> String?
        def of(record)
          return unless @index.readable.displays?

          opened = @index.opened
          text = opened.secrets.reads.unless_read(record) do
            opened.view.display_name(opened.controller.apply_decorator(record))
          end
          Html::PageText.of_markup(text) { opened.secrets } if text && (only_readable?(record) || title_of_page?)
        rescue AppError => e
          AppError.report(e)
        end

        private

        #: (untyped) -> bool
        def only_readable?(record)
          model = record.class
          read = (record.accessed_fields & model.attribute_names) - [model.inheritance_column]
          (read - @index.readable.names).empty? &&
            model.reflect_on_all_associations.none? { |link| record.association_cached?(link.name) }
        end

        # A select list may put another name in the place of the stored one.
        #: () -> bool
        def title_of_page? = @index.rows.relation.select_values.empty? && @index.show.named_in_title?
      end
    end
  end
end
