# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Has the controller find the records that its URL names, and checks that they are the ones meant.
      module Lookup
        #: (untyped, String) -> untyped
        def self.record(controller, id)
          controller.send(:resource).tap { |found| check(controller, found, id, :id) }
        rescue ActiveAdmin::AccessDenied => e
          # A `find_by` finder gives nil, which ActiveAdmin then fails to authorize.
          raise Admin.undecorate(e.subject).nil? ? ActiveRecord::RecordNotFound : e
        end

        # A parent out of scope is refused even if the action would never have loaded it.
        #: (untyped, Registration, String) -> void
        def self.parent(controller, registration, id)
          check(controller, controller.send(:parent), id, registration.parent.to_param)
        end

        # Whether the block's checks still pass after the body, on a controller that has forgotten its record.
        #: (untyped) { (untyped) -> void } -> bool
        def self.again?(controller)
          fresh = controller.clone
          fresh.send(:set_resource_ivar, nil) if fresh.is_a?(ActiveAdmin::ResourceController)
          yield fresh
          true
        rescue Fault
          false
        end

        # Active Record reads "12,13" as 12. And where a primary key was swapped for a slug, the slug
        # may be another record's in this user's scope.
        #: (untyped, untyped, String, Symbol) -> void
        def self.check(controller, found, id, param)
          record = Admin.undecorate(found)
          named = if !record.is_a?(ActiveRecord::Base) then !record.nil?
                  elsif controller.params[param] != id then record.id.to_s == id
                  else id == record.to_param || !(id.match?(/\A[+-]?\d+\D/) && record.id == id.to_i)
                  end
          raise ActiveRecord::RecordNotFound unless named
        end
      end
    end
  end
end
