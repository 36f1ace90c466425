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

    #: (untyped, Symbol | String) -> bool
    def self.overridden?(controller, name) = !own_file?(controller.class.instance_method(name).source_location&.first)

    # Whether the app builds the index's rows its own way.
    #: (untyped) -> bool
    def self.own_collection?(controller) = %i[collection find_collection].any? { |name| overridden?(controller, name) }

    #: (untyped) -> untyped
    def self.undecorate(record) = ActiveAdmin::ResourceController::Decorators.undecorate(record)
  end
end

require_relative "admin/action"
require_relative "admin/action_options"
require_relative "admin/devise_model"
require_relative "admin/door"
require_relative "admin/dsl"
require_relative "admin/forms"
require_relative "admin/gates/gate"
require_relative "admin/gates/batch"
require_relative "admin/gates/batch_menu"
require_relative "admin/gates/blank_record"
require_relative "admin/gates/lookup"
require_relative "admin/gates/member"
require_relative "admin/gates/permission"
require_relative "admin/gates/policy"
require_relative "admin/gates/shell"
require_relative "admin/locator"
require_relative "admin/marker"
require_relative "admin/offer"
require_relative "admin/option_data"
require_relative "admin/patches"
require_relative "admin/reading"
require_relative "admin/registration"
require_relative "admin/routes"
require_relative "admin/stand_in"
require_relative "admin/visit"
require_relative "admin/writing"
