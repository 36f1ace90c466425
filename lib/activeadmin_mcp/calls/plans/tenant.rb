# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The database that a plan was made in. Its items are checked by later requests too, which may come under another
      # tenant, where the same ids mean other records.
      class Tenant
        # @rbs @facts: Hash[String, String]

        # From inside the app's `around_call`. It is asked in a visit, since the controllers may choose the tenant.
        #: (Admin::CallContext, Admin::Registration?) -> Tenant?
        def self.of(context, registration)
          return unless registration&.active_record?

          database = context.in_namespace([registration]) { Records::Stored.database(registration.model) }
          new({ "resource" => registration.name, "database" => database })
        end

        # An item has it until it is checked. An undo's has its baseline from the start instead.
        #: (PlanItem) -> Tenant?
        def self.of_item(item) = item.details["tenant"]&.then { |facts| new(facts) }

        #: (Hash[String, String]) -> void
        def initialize(facts)
          @facts = facts
        end

        # For an item's details.
        #: () -> Hash[String, untyped]
        def to_h = { "tenant" => @facts }

        #: (Admin::Agent) -> bool
        def current?(agent)
          resource = @facts.fetch("resource")
          agent.inside { |context| Tenant.of(context, context.catalog.registration(resource)) }.to_h == to_h
        end
      end
    end
  end
end
