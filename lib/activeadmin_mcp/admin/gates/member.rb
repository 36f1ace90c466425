# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # A member action's record, found by the controller's own scope and finder.
      class Member < Gate
        # Under `authorize:`, the record is then forgotten. A body that calls `resource` is authorized by
        # the action's own name in the browser, and must not get past that here.
        #: () -> Array[untyped]
        def pass
          forget = other_permission && @controller.get_resource_ivar.nil?
          super.tap { @controller.set_resource_ivar(nil) if forget }
        end

        private

        # Nil where the controller would ask for the same one. It may be that of the page with the action's form.
        #: () -> Symbol?
        def other_permission = @tool.authorize || (policy.permission if @controller.action_name != @tool.action.name)

        #: () -> Array[untyped]
        def find_records
          # ActiveAdmin's own lookup then asks the adapter for that permission.
          @controller.with(:_mcp_permission, other_permission) do
            [RecordLookup.record(@controller, @controls["id"])]
          end
        rescue ActiveAdmin::AccessDenied
          raise policy.refusal
        end

        # `resource` checks nothing if a before_action has already set the record.
        #: (Array[untyped]) -> void
        def authorize(records)
          raise policy.refusal unless policy.allows?(records.first)
        end

        #: (Array[untyped]) -> untyped
        def permission_subject(records) = Admin.undecorate(records.first)
      end
    end
  end
end
