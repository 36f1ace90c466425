# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # Registers the MCP page in each exposed namespace.
    module Page
      # The second is for where the first's path is the endpoint's, or the app has such a page of its own.
      NAMES = ["MCP", "MCP Access"].freeze
      ROUTES = { **%i[approval plan progress download upload].index_with(:get),
                 **%i[approve reject create_token revoke_token].index_with(:post),
                 **%i[undo run_plan stop_plan release_plan send_upload].index_with(:post) }.freeze

      # ActiveAdmin may announce one load twice.
      #: () -> void
      def self.register_all
        namespaces = ActiveadminMcp.config.namespaces.filter_map { |name| ActiveAdmin.application.namespaces[name] }
        namespaces.each { |namespace| register(namespace) unless Admin::McpPage.of(namespace) }
      end

      #: (untyped) -> void
      def self.register(namespace)
        name = NAMES.find { |candidate| free?(namespace, candidate.parameterize(separator: "_")) } or return
        page = namespace.register_page(name)
        dsl = ActiveAdmin::PageDSL.new(page)
        dsl.menu({ label: proc { Wording.t("title") }, if: proc { true }, priority: 1000,
                   parent: ActiveadminMcp.config.menu_parent }.compact)
        routes = ActiveadminMcp.config.oauth ? ROUTES.merge(Consent::ROUTES) : ROUTES
        routes.each { |action, method| dsl.page_action(action, method:) }
        page.controller.prepend(Admin::McpPage::Marker, Actions, TokenActions, ApprovalActions, PlanActions, Consent)
        page.controller.prepend(FileActions)
        page.controller.helper(Helpers, TokenHelpers, ActivityHelpers)
        # Whatever the app's own controllers do, a forged request must not approve a call.
        page.controller.protect_from_forgery(with: :exception)
      end

      #: (untyped, String) -> bool
      def self.free?(namespace, segment)
        path = namespace.root? ? "/#{segment}" : "/#{namespace.name}/#{segment}"
        ActiveadminMcp.config.mount_path.chomp("/") != path &&
          namespace.resources.none? { |config| config.controller.controller_name == segment }
      end

      private_class_method :register, :free?
    end
  end
end
