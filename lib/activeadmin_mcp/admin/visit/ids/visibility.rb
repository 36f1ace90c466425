# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # Whether a user can come by a record's id: it is in the controller's scope, and they may open it
      # or their index lists it.
      module Visibility
        #: (Controller, untyped) -> bool
        def self.include?(controller, record)
          rows = controller.scoped_collection.all.except(:limit, :offset).where(Records::Stored.key(record))
          return rows.exists? if may_read?(controller, record)

          may_read?(controller, controller.active_admin_config.resource_class) &&
            controller.readable(rows).exists?
        rescue ActiveRecord::RecordNotFound
          false
        rescue AppError => e
          # The scope may need what only the page's own callbacks set.
          AppError.expect(e) || may_read?(controller, record)
        end

        #: (Controller, untyped) -> bool
        def self.may_read?(controller, subject)
          controller.authorized?(:read, subject)
        rescue AppError => e
          # As where a policy is missing.
          AppError.expect(e) || false
        end
      end
    end
  end
end
