# frozen_string_literal: true

module ActiveadminMcp
  # Mounts the endpoint and hooks the gem into ActiveAdmin and Rails.
  class Engine < ::Rails::Engine
    isolate_namespace ActiveadminMcp
    paths["config/routes.rb"] = "lib/activeadmin_mcp/routes.rb"
    paths["app/views"] = "lib/views"

    initializer "activeadmin_mcp.hooks" do
      Patches.install
      Admin::Catalog.built_in_tools = -> { Tools::BuiltIn.all + Calls::BuiltIn.all }
      Access::Mount.engine = Engine
      ActiveAdmin.after_load do
        Ui::Page.register_all
        Admin::Catalog.reset
      end
    end

    initializer "activeadmin_mcp.mount", after: :load_config_initializers do |app|
      settings = ActiveadminMcp.config
      next if settings.mount_strategy == :none

      app.routes.public_send(settings.mount_strategy) do
        # @type self: _Routing
        mount Engine => settings.mount_path
      end
    end

    initializer "activeadmin_mcp.oauth" do |app|
      app.routes.prepend { Oauth::Discovery.draw(self, bare: false) if ActiveadminMcp.config.oauth }
      app.routes.append { Oauth::Discovery.draw(self, bare: true) if ActiveadminMcp.config.oauth }
    end

    initializer "activeadmin_mcp.check_configuration" do |app|
      app.config.after_initialize { ActiveadminMcp.config.send(:check_after_initialize) }
      app.config.after_routes_loaded { ActiveadminMcp.config.send(:check_after_routes) }
    end
  end
end
