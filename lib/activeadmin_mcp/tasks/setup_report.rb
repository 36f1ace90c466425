# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What is amiss with the routes and the settings.
    module SetupReport
      UNMOUNTED = "The engine is not mounted, so no client can reach it over HTTP. " \
                  "Add mount ActiveadminMcp::Engine => \"/mcp\" to config/routes.rb."
      UNCONSTRAINED = "config.route_constraints is false, so calls skip the constraints round the admin's routes. " \
                      "Remove that setting if they guard the admin."
      ANY_HOST = "config.authentication_method is the app's own and any Host is served, so a web page could call it " \
                 "by DNS rebinding, unless it needs a secret. Set config.hosts in the Rails configuration."
      TURNED_AWAY = "Name an admin with AS=. If this is one, check config.user_class, config.sign_in, and that the " \
                    "route constraints let in a call from this machine."

      #: () -> Array[String]
      def self.mistakes = [(UNMOUNTED if Access::Mount.routes.empty?), wrong_user_class].compact

      #: (untyped) -> Array[String]
      def self.risks(user)
        config = ActiveadminMcp.config
        any_host = config.authentication_method != :token && Rails.configuration.hosts.blank?
        [(UNCONSTRAINED unless config.route_constraints), (ANY_HOST if any_host),
         *config.namespaces.map { |name| open_namespace(name) }, (turned_away(user) if user)].compact
      end

      # An app's own authentication_method or sign_in may well use another class than Devise's.
      #: () -> String?
      def self.wrong_user_class
        config = ActiveadminMcp.config
        return unless config.authentication_method == :token

        model = Users.model
        admins = config.namespaces.map { |name| Admin::DeviseModel.named_by(name) }
        return if config.sign_in || admins.any? { |named| named.empty? || named.any? { |admin| model <=> admin } }

        admin = admins.flatten.first
        "config.user_class is #{model}, but the admin signs in #{admin}, so tokens will not get in. " \
          "Set config.user_class = \"#{admin}\" in config/initializers/activeadmin_mcp.rb, and make new tokens."
      rescue ConfigurationError, Misuse => e
        e.message
      end

      #: (Symbol) -> String?
      def self.open_namespace(name)
        return if Admin.namespace_settings(name).authentication_method

        "Namespace :#{name} has no authentication_method, so any user with a token gets in. " \
          "Set one in config/initializers/active_admin.rb."
      end

      #: (untyped) -> String?
      def self.turned_away(user)
        return if JSON.parse(Tools::Listing.new(LocalAgent.new(user)).answer).fetch("tools").any?

        "#{user.class} #{user.id} is offered no tools. #{TURNED_AWAY}"
      end
    end
  end
end
