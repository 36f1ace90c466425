# frozen_string_literal: true

module ActiveadminMcp
  # The only code that knows ActiveAdmin's internals. spec/admin/internals_spec.rb guards each one.
  module Admin
    # Booting needs only the few files that hold hooks. A folder without a file of its name is a module.
    #: (untyped, Pathname) -> void
    def self.autoload_folder(namespace, folder)
      folder.each_child do |path|
        name = path.basename(".rb").to_s.split("_").map(&:capitalize).join
        next namespace.autoload(name, path.to_s) if path.extname == ".rb"

        autoload_folder(namespace.const_set(name, Module.new), path) if path.directory? && !path.sub_ext(".rb").exist?
      end
    end
    autoload_folder(self, Pathname(__FILE__).sub_ext(""))

    # Without eager loading, and in rake, neither ActiveAdmin nor its routes are loaded after boot.
    #: () -> void
    def self.load
      Rails.application.try(:reload_routes_unless_loaded)
      ActiveAdmin.application.load!
    end

    # A load that failed leaves controllers behind, on which ActiveAdmin 4's next load would fail too.
    #: () -> void
    def self.drop_failed_load
      ActiveAdmin.unload! unless ActiveAdmin.application.loaded?
    end

    # Asking ActiveAdmin for a namespace by name would create it.
    #: (Symbol) -> untyped
    def self.namespace_settings(name) = ActiveAdmin.application.namespaces[name] || ActiveAdmin.application

    #: () -> Array[untyped]
    def self.filter_attributes = ActiveAdmin.application.filter_attributes

    # Whether a method, a block or a template is ActiveAdmin's own, and not the app's.
    #: (String?) -> bool
    def self.own_file?(path)
      @own_folders ||= [ActiveAdmin::Engine, InheritedResources::Railtie].flat_map { |one| ["#{one.root}/lib/", "#{one.root}/app/"] }
      path.to_s.start_with?(*@own_folders)
    end

    #: (untyped, Symbol | String) -> bool
    def self.overridden?(controller, name) = !own_file?(method_of(controller, name).source_location&.first)

    # A controller may have an action named `method`, and a visit gives it methods that its class lacks.
    #: (untyped, Symbol | String) -> untyped
    def self.method_of(controller, name) = Kernel.instance_method(:method).bind_call(controller, name)

    # Whether the app builds the index's rows its own way.
    #: (untyped) -> bool
    def self.own_collection?(controller) = %i[collection find_collection].any? { |name| overridden?(controller, name) }

    #: (untyped) -> untyped
    def self.undecorate(record) = ActiveAdmin::ResourceController::Decorators.undecorate(record)
  end
end
