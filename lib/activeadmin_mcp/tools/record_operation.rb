# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What `create`, `update` and `destroy` declare alike: each stands for the resource's action of its name.
    module RecordOperation
      #: (Admin::Registration) -> String?
      def obstacle(registration) = Admin::Gates::Operation.new(registration, tool_name).obstacle

      #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
      def offered?(visit, registration, record = nil)
        return false if record && tool_name == "create"

        controller = Admin::UndispatchedController.build(visit, registration, action: tool_name)
        subject = record && controller.apply_decorator(record)
        Admin::Gates::Operation.new(registration, tool_name).offered?(controller, subject)
      end
    end
  end
end
