# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # Prepended to ActiveAdmin's resource controller. Assigning a list of ids saves its links at once, and ActiveAdmin
      # takes them back from an invalid update only since 3.5.2, and not inside a transaction of the app's.
      module UpdateTransaction
        protected

        #: (untyped, untyped) -> untyped
        def update_resource(object, attributes)
          model = Admin.undecorate(object).class if Assignment.current
          return super unless model.respond_to?(:transaction)

          saved = nil
          model.transaction(requires_new: true) do
            saved = super
            raise ActiveRecord::Rollback unless saved
          end
          saved
        end
      end
    end
  end
end
