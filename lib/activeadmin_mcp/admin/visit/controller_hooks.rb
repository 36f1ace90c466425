# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    class Visit
      # Prepended to ActiveAdmin's base controller. Outside a visit, each hook only calls `super`.
      module ControllerHooks
        # @rbs @_mcp_visit: untyped

        #: (untyped, Visit) -> void
        def self.attach(controller, visit) = controller.instance_variable_set(:@_mcp_visit, visit)

        # Rails calls this for every exception, whether or not a `rescue_from` will take it.
        #: (untyped) -> untyped
        def rescue_with_handler(error)
          visit = @_mcp_visit or return super
          raise error if error.is_a?(Deadline::Passed)
          return visit.response.status = (visit.error ? 403 : 204) if error.is_a?(Exit)

          visit.note(error)
          super
        end

        private

        # Rails calls this after every before_action, and inside every around_action.
        #: (*untyped) -> untyped
        def send_action(*)
          @_mcp_visit ? @_mcp_visit.arrive { super } : super
        end

        #: () -> untyped
        def authenticate_active_admin_user
          @_mcp_visit ? @_mcp_visit.authenticate { super } : super
        end

        # Forgery protection guards a browser's cookies, and a visit has none.
        #: () -> untyped
        def verified_request? = @_mcp_visit ? true : super
      end
    end
  end
end
