# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The built-in tools that a user may write to a resource with, from inside a visit.
      module Offers
        # With a `record`, those that may run on it.
        #: (Reading::Stop, ?untyped) -> Array[String]
        def self.names(stop, record = nil)
          registration = stop.registration
          operations = (record ? %w[update destroy] : %w[create update destroy]).select do |name|
            operation = Operation.new(registration, name)
            next if operation.obstacle

            controller = StandIn.build(stop.visit, registration, action: name)
            operation.offered?(controller, record && controller.send(:apply_decorator, record))
          end
          writing = operations + (Commenting.new(registration).offered?(stop.controller) ? ["add_comment"] : [])
          describing = record.nil? && operations.intersect?(%w[create update]) ? ["describe_form"] : []
          describing + (stop.tour.reader.agent.may_write? ? writing : [])
        end
      end
    end
  end
end
