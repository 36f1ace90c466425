# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Signs the user in for one visit, so that the app's own authentication method can run.
    class ActingUser
      # @rbs @config: Configuration
      # @rbs @found: bool?
      # @rbs @namespace: untyped
      # @rbs @needs_user_method: bool?
      # @rbs @user: untyped
      # @rbs @user_methods: Array[Symbol]?

      #: (untyped, untyped) -> void
      def initialize(user, namespace)
        @user = user
        @namespace = namespace
        @config = ActiveadminMcp.config
      end

      #: (untyped) -> void
      def sign_in(request)
        warden = request.env["warden"] = fresh_warden(request.env)
        return @config.sign_in.call(@user, request) if @config.sign_in

        scope = warden && warden_scope(warden)
        @needs_user_method = scope.nil?
        sign_in_through(warden, scope) if scope
      end

      #: (Controller) -> void
      def define_user_methods(controller)
        find = method(:found_user)
        (@user_methods ||= user_methods).each { |name| controller.instance.define_singleton_method(name, &find) }
      end

      # The user method may hold a role check, and a faulty `sign_in` could name somebody else.
      #: (Controller) -> void
      def verify(controller)
        return unless @namespace.current_user_method

        seen = Admin.undecorate(controller.current_active_admin_user)
        raise Refusal.turned_away if !seen || (seen.is_a?(@user.class) && seen != @user)
      end

      private

      # As :fetch, this is not counted as a sign-in, and Devise still checks that the user is active.
      #: (untyped, Symbol) -> void
      def sign_in_through(warden, scope)
        enter = -> { warden.set_user(@user, scope:, store: false, event: :fetch) }
        scoped? ? once_found(warden, scope, enter) : enter.call
      end

      # Every question about a user goes through Warden's `user`.
      #: (untyped, Symbol, untyped) -> void
      def once_found(warden, scope, enter)
        find = method(:found_user)
        ask = warden.method(:user)
        warden.define_singleton_method(:user) do |asked = {}|
          wanted = (asked.is_a?(Hash) ? asked[:scope] : asked) || warden.config.default_scope
          if wanted == scope && find.call
            warden.singleton_class.remove_method(:user)
            enter.call
          end
          ask.call(asked)
        end
      end

      # A browser's user is looked up when the app first asks, under whichever tenant it has set by then.
      #: () -> untyped
      def found_user
        @found ||= !scoped? || @user.class.exists?(@user.id)
        @user if @found
      end

      #: () -> untyped
      def scoped? = @user.class.try(:scope_attributes?)

      # The admin's own user method is replaced only as a last resort, because it may do checks.
      #: () -> Array[Symbol]
      def user_methods
        own = [@namespace.current_user_method.presence&.to_sym].compact
        further = [@config.current_user_method.presence&.to_sym].compact
        @needs_user_method ? further | own : further - own
      end

      # Locked, so that no strategy can sign anyone else in from the params.
      #: (Hash[String, untyped]) -> untyped
      def fresh_warden(env)
        manager = env["warden"]&.manager || devise_manager
        manager && Warden::Proxy.new(env, manager).tap(&:lock!)
      end

      # A rake task's request has been through no middleware.
      #: () -> untyped
      def devise_manager
        Warden::Manager.new(nil, ::Devise.warden_config.dup) if defined?(::Devise) && ::Devise.warden_config
      end

      #: (untyped) -> Symbol?
      def warden_scope(warden)
        defined?(::Devise) ? DeviseModel.scope(@user, @namespace) : warden.config.default_scope
      end
    end
  end
end
