# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # Whether a user can come by a record's id: it is in the controller's scope, and they may open it
      # or their index lists it.
      module Reach
        #: (untyped, untyped) -> bool
        def self.include?(controller, record)
          rows = controller.send(:scoped_collection).all.except(:limit, :offset).where(Records::Stored.key(record))
          return rows.exists? if may_read?(controller, record)

          may_read?(controller, controller.send(:active_admin_config).resource_class) &&
            Reading::Visibility.readable(controller, rows).exists?
        rescue ActiveRecord::RecordNotFound
          false
        rescue Fault
          # The scope may need what only the page's own callbacks set.
          may_read?(controller, record)
        end

        #: (untyped, untyped) -> bool
        def self.may_read?(controller, subject)
          controller.send(:authorized?, :read, subject) ? true : false
        rescue Fault
          # As where a policy is missing.
          false
        end
      end
    end
  end
end
