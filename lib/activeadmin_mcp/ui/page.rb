# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # Registers the MCP page in each exposed namespace.
    module Page
      # The second is for where the first's path is the endpoint's, or the app has such a page of its own.
      NAMES = ["MCP", "MCP Access"].freeze
      ROUTES = { approval: :get, approve: :post, reject: :post, create_token: :post, revoke_token: :post }.freeze

      # ActiveAdmin may announce one load twice.
      #: () -> void
      def self.register_all
        namespaces = ActiveadminMcp.config.namespaces.filter_map { |name| ActiveAdmin.application.namespaces[name] }
        namespaces.each { |namespace| register(namespace) unless of(namespace) }
      end

      #: (untyped) -> bool
      def self.own?(config) = config.controller.include?(Actions)

      # From inside a visit, so that the app's own URL options apply.
      #: (untyped) -> String
      def self.approval_url(controller)
        page = of(controller.send(:active_admin_namespace))
        controller.url_for(controller: "/#{page.controller.controller_path}", action: "approval", only_path: false)
      end

      # For a request to the engine. Nobody is signed in yet, so the app's own URL options cannot be asked for.
      #: (untyped) -> String
      def self.consent_url(request)
        routes = Catalog.current.routes
        page = of(ActiveAdmin.application.namespaces[ActiveadminMcp.config.namespaces.first])
        route = routes.to(page.controller, "consent", "get").fetch(0)
        destination = Admin::Visit::Destination.new([route], action: "consent", ids: {})
        path = destination.path(route, destination.path_parameters(route, request.path_parameters))
        "#{request.base_url}#{request.original_script_name}#{path}"
      end

      #: (untyped) -> untyped
      def self.of(namespace) = namespace.resources.find { |config| own?(config) }

      #: (untyped) -> void
      def self.register(namespace)
        name = NAMES.find { |candidate| free?(namespace, candidate.parameterize(separator: "_")) } or return
        page = namespace.register_page(name)
        dsl = ActiveAdmin::PageDSL.new(page)
        dsl.menu({ label: proc { Words.t("title") }, if: proc { true }, priority: 1000,
                   parent: ActiveadminMcp.config.menu_parent }.compact)
        routes = ActiveadminMcp.config.oauth ? ROUTES.merge(Consent::ROUTES) : ROUTES
        routes.each { |action, method| dsl.page_action(action, method:) }
        page.controller.prepend(Actions, Consent)
        page.controller.helper(Helpers)
        # Whatever the app's own controllers do, a forged request must not approve a call.
        page.controller.protect_from_forgery(with: :exception)
      end

      #: (untyped, String) -> bool
      def self.free?(namespace, segment)
        path = namespace.root? ? "/#{segment}" : "/#{namespace.name}/#{segment}"
        ActiveadminMcp.config.mount_path.chomp("/") != path &&
          namespace.resources.none? { |config| config.controller.controller_name == segment }
      end

      private_class_method :of, :register, :free?
    end
  end
end
