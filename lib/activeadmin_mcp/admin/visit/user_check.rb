# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The checks that a user can still sign in.
    module UserCheck
      # Whether a token or a grant still lets its user in. If user_class changes, an old one must not sign in
      # whoever has the same id.
      #: (untyped, untyped) -> boolish
      def self.accepts?(token, request)
        model = ActiveadminMcp.config.user_class.constantize
        return false unless token&.active? && token.user_type == model.polymorphic_name

        user = token.association(:user).target = find_user(model, token.user_id, request)
        token.follow_password_of(user) if user
        token.active? && active?(user)
      end

      # Whether the token that a file belongs to, if it had one, still lets its user in.
      #: (StoredFile, untyped) -> boolish
      def self.keeps?(file, request) = file.token_id.nil? || accepts?(file.token, request)

      # A default scope may need the tenant that `around_call` sets, and that needs the user.
      #: (untyped, untyped, untyped) -> untyped
      def self.find_user(model, id, request)
        key = { model.primary_key => id }
        return model.find_by(key) unless ActiveadminMcp.config.around_call && model.scope_attributes?

        user = model.unscoped.find_by(key) or return
        found = Agent.new(user:, request:).act { model.exists?(key) }
        user if found.nil? ? found_without_tenant?(model, key) : found
      end

      # For when `around_call` declines. A scope that insists on a tenant raises.
      #: (untyped, Hash[untyped, untyped]) -> bool
      def self.found_without_tenant?(model, key)
        model.exists?(key)
      rescue AppError => e
        AppError.expect(e) || false
      end
      private_class_method :found_without_tenant?

      #: (untyped) -> boolish
      def self.active?(user)
        user && (!user.respond_to?(:active_for_authentication?) || user.active_for_authentication?)
      end
    end
  end
end
