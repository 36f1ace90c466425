# frozen_string_literal: true

module ActiveadminMcp
  # The only code that knows ActiveAdmin's internals. spec/admin/internals_spec.rb guards each one.
  module Admin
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

    # Puts hooks on one object, and gives it. `extend` would make YJIT compile the hooked methods of its whole class
    # again each time, until it had no memory left.
    #: (untyped, Module) -> untyped
    def self.prepend_to(object, hooks) = object.singleton_class.prepend(hooks).then { object }

    # The record behind a presenter that an app's finder gives. Any other object comes back as it is.
    #: (untyped, untyped) -> untyped
    def self.record_in(object, model)
      found = undecorate(object)
      return found if found.is_a?(ActiveRecord::Base)

      held = found.instance_variables.map { |name| found.instance_variable_get(name) }.grep(model)
      held.one? ? held.first : found
    end

    #: (untyped) -> untyped
    def self.undecorate(record) = ActiveAdmin::ResourceController::Decorators.undecorate(record)
  end
end
