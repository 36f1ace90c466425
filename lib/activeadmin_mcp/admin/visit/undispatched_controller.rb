# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Another resource's controller, set up inside a visit but never dispatched, so that its adapter,
    # scopes and procs can be asked without running the app's callbacks again.
    module UndispatchedController
      # What Inherited Resources and ActiveAdmin remember about the controller that was visited. Rails' starts with `_`.
      OWN_STATE = /\A@(?:active_admin_authorization|association_chain|collection_before_scope|current_(?:scope|tab)|
                         parent|resource_params|search\z)/x

      #: (Visit, Registration, ?action: String, ?params: Hash[Symbol, untyped]) -> Controller
      def self.build(visit, registration, action: "index", params: {})
        controller = Controller.of(registration)
        path = { controller: registration.controller.controller_path, action: }
        controller.prepare(action, request_like(visit.request, params, path))
        copy_assigns(visit.controller.instance, controller.instance)
        controller.tap { visit.acting_user.define_user_methods(controller) }
      end

      #: (untyped, Hash[Symbol, untyped], Hash[Symbol, String]) -> untyped
      def self.request_like(original, query, path)
        env = original.env.merge("action_dispatch.request.query_parameters" => query.with_indifferent_access,
                                 "action_dispatch.request.request_parameters" => {}.with_indifferent_access,
                                 "action_dispatch.request.path_parameters" => path)
        env.delete("action_dispatch.request.parameters")
        ActionDispatch::Request.new(env)
      end

      # What the app's callbacks have set up, such as a tenant.
      #: (untyped, untyped) -> void
      def self.copy_assigns(from, to)
        from.instance_variables.each do |name|
          next if name.start_with?("@_") || OWN_STATE.match?(name)

          to.instance_variable_set(name, from.instance_variable_get(name))
        end
      end
    end
  end
end
