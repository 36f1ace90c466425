# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Prepended to ActiveAdmin's base controller. Outside a visit, each hook only calls `super`.
    module ControllerHooks
      # @rbs @_mcp_permission: Symbol?
      # @rbs @_mcp_visit: untyped

      # Rails calls this for every exception, whether or not a `rescue_from` will take it.
      #: (untyped) -> untyped
      def rescue_with_handler(error)
        visit = @_mcp_visit or return super
        raise error if error.is_a?(Deadline::Passed)
        return visit.response.status = (visit.error ? 403 : 204) if error.is_a?(Visit::Exit)

        visit.handle(error) { super }
      end

      protected

      #: (untyped) -> untyped
      def action_to_permission(action) = @_mcp_permission || super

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

      # So its forms need no token either.
      #: (*untyped) -> untyped
      def form_authenticity_token(...) = @_mcp_visit ? "" : super

      # Nor can another site's page load a visit's JavaScript.
      #: () -> untyped
      def verify_same_origin_request = @_mcp_visit ? nil : super
    end
  end
end
