# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # Prepended to ActiveAdmin's resource controller. Assigning a list of ids saves its links at once, and ActiveAdmin
      # takes them back from an invalid update only since 3.5.2, and not inside a transaction of the app's.
      module UpdateTransaction
        # Before Rails 8, a SQLite transaction that reads first fails if anyone else writes meanwhile.
        #: (untyped) -> void
        def self.lock(model)
          return unless ActiveRecord.version.segments.first < 8 && model.adapter_class::ADAPTER_NAME == "SQLite"

          model.unscoped.where("1 = 0").update_all(model.column_names.first => nil)
        end

        protected

        #: (untyped, untyped) -> untyped
        def update_resource(object, attributes)
          model = Admin.undecorate(object).class if Assignment.current
          return super unless model.respond_to?(:transaction)

          saved = nil
          model.transaction(requires_new: true) do
            UpdateTransaction.lock(model)
            saved = super
            raise ActiveRecord::Rollback unless saved
          end
          saved
        end
      end
    end
  end
end
