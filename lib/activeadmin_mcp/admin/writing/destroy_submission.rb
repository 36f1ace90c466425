# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A press of a record's Delete button.
      class DestroySubmission < RecordSubmission
        # The record as it was stored.
        attr_reader :before #: untyped

        #: (Controller) -> Array[untyped]
        def admit(controller)
          super.each { |record| @before = Records::Stored.copy(record) or raise ActiveRecord::RecordNotFound }
        end

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, records)
          cascade = Gates::Cascade.new([before])
          preview = ChangePreview.new(controller, registration, records, "deleted")
          propose(preview, controller, confirms: cascade.confirms, reasons: cascade.reasons)
        end

        # From inside the visit: the record if its row was kept, and whether the app has only marked it as deleted.
        #: (Execution) -> [untyped, bool]
        def remains(execution)
          after = Records::Stored.copy(before) or return [nil, false]
          changed = Changes.new(before, after).columns
          return [after, changed.any?] unless execution.controller.scoped_collection.exists?(Records::Stored.key(after))

          # An app that declines may still have touched it.
          [after, errors(execution).empty? && (changed - bookkeeping).any?]
        end

        private

        # The columns that Active Record keeps up by itself.
        #: () -> Array[untyped]
        def bookkeeping
          model = before.class
          counters = model.reflect_on_all_associations(:has_many).map(&:counter_cache_column)
          [*model.timestamp_attributes_for_update_in_model, model.locking_column, *counters]
        end
      end
    end
  end
end
