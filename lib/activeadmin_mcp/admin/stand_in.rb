# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Another resource's controller, set up inside a visit but never dispatched, so that its adapter,
    # scopes and procs can be asked without running the app's callbacks again.
    module StandIn
      # What Rails, Inherited Resources and ActiveAdmin remember about the controller that was visited.
      OWN_STATE = /\A@(?:_|active_admin_authorization|association_chain|collection_before_scope|current_(?:scope|tab)|
                         parent|resource_params|search\z)/x

      #: (Visit, Registration, ?action: String, ?params: Hash[Symbol, untyped]) -> untyped
      def self.build(visit, registration, action: "index", params: {})
        request = ActionDispatch::Request.new(visit.request.env.dup)
        request.request_parameters = {}.with_indifferent_access
        request.set_header("action_dispatch.request.query_parameters", params.with_indifferent_access)
        request.path_parameters = { controller: registration.controller.controller_path, action: }

        controller = registration.controller.new
        controller.set_request!(request)
        controller.set_response!(registration.controller.make_response!(request))
        controller.action_name = action
        visit.acting_user.equip(controller)
        copy_assigns(visit.controller, controller)
        controller
      end

      # What the app's callbacks have set up, such as a tenant.
      #: (untyped, untyped) -> void
      def self.copy_assigns(from, to)
        from.instance_variables.grep_v(OWN_STATE).each do |name|
          to.instance_variable_set(name, from.instance_variable_get(name))
        end
      end
    end
  end
end
