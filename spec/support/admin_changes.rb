# frozen_string_literal: true

# Lets one example add real registrations, routes and settings to the dummy app.
module AdminChanges
  singleton_class.attr_accessor :registrations, :changed, :stale

  # Reloading is a third of the specs' time, so it waits until the admin is next used.
  def self.settle = stale && reload

  def self.reload
    self.stale = false
    ActiveAdmin.unload!
    Rails.application.reload_routes!
  end

  def register(&block)
    AdminChanges.registrations << block
    AdminChanges.changed = AdminChanges.stale = true
  end

  def register_on(model, **options, &block) = register { ActiveAdmin.register(model, **options, &block) }

  def on_volunteers(&) = register_on(Volunteer, &)

  # Adds the tool volunteer_probe.
  def probe_action(kind = :member, method: :post, **mcp, &body)
    on_volunteers { send(:"#{kind}_action", :probe, method:, mcp: { description: "Probe", **mcp }, &body) }
  end

  # Its body flags the volunteer without asking ActiveAdmin for it, so it authorizes nothing itself.
  def flagging_action(**mcp)
    probe_action(**mcp) do
      Volunteer.find(params[:id]).update!(flagged: true)
      head :ok
    end
  end

  def echo_action(kind = :collection, method: :post, **params)
    probe_action(kind, method:, params:) { render json: request.request_parameters.merge(request.query_parameters) }
  end

  def draw_routes(&routes)
    AdminChanges.settle
    AdminChanges.changed = true
    Rails.application.routes.draw do
      mount ActiveadminMcp::Engine => "/mcp"
      devise_for :admin_users, ActiveAdmin::Devise.config
      instance_exec(&routes)
    end
    reset_catalog
  end

  def change_namespace(name = :admin, **settings)
    namespace = ActiveAdmin.application.namespaces[name]
    settings.each do |setting, value|
      before = namespace.public_send(setting)
      undo << -> { namespace.public_send(:"#{setting}=", before) }
      namespace.public_send(:"#{setting}=", value)
    end
  end

  # A callback on every admin controller, like one in an app's ApplicationController.
  def on_every_controller(kind = :before, &body)
    name = :"spec_callback_#{undo.size}"
    base = ActiveAdmin::BaseController
    base.send(:private, base.define_method(name, &body))
    base.set_callback(:process_action, kind, name)
    undo << -> { base.skip_callback(:process_action, kind, name) }
  end

  def scope_by_default(model, &)
    before = model.default_scopes
    undo << -> { model.default_scopes = before }
    model.send(:default_scope, &)
  end

  def adapter(&rule)
    Class.new(ActiveAdmin::AuthorizationAdapter) { define_method(:authorized?, &rule) }
  end

  def configure(**settings) = settings.each { |name, value| ActiveadminMcp.config.public_send(:"#{name}=", value) }

  def limits = ActiveadminMcp.config.limits

  def catalog = AdminChanges.settle.then { internal(:Admin)::Catalog.current }

  def reset_catalog = internal(:Admin)::Catalog.reset

  def mistakes = catalog.mistakes

  def active_admin3? = ActiveAdmin::VERSION.start_with?("3")

  def undo = @undo ||= []
end

[[ActiveAdmin.singleton_class, :application], [ActionDispatch::Integration::Session, :process]].each do |owner, name|
  owner.prepend(Module.new { define_method(name) { |*all, **named| AdminChanges.settle.then { super(*all, **named) } } })
end

AdminChanges.registrations = []
ActiveAdmin.after_load { AdminChanges.registrations.each(&:call) }
Rails.application.try(:reload_routes_unless_loaded)

RSpec.configure do |config|
  config.include AdminChanges

  config.around do |example|
    original = ActiveadminMcp.config
    copy = original.dup.tap { |settings| settings.instance_variable_set(:@limits, original.limits.dup) }
    ActiveadminMcp.instance_variable_set(:@config, copy)
    example.run
  ensure
    # A reload may have happened under this example's settings, on which the MCP page and the routes depend.
    AdminChanges.changed ||= %i[@namespaces @mount_path @mount_strategy @oauth @menu_parent].any? do |name|
      ActiveadminMcp.config.instance_variable_get(name) != original.instance_variable_get(name)
    end
    stale = AdminChanges.stale || AdminChanges.changed
    AdminChanges.stale = false
    ActiveAdmin.unload! if AdminChanges.changed
    undo.reverse_each(&:call)
    ActiveadminMcp.instance_variable_set(:@config, original)
    AdminChanges.registrations.clear
    AdminChanges.stale = stale
    AdminChanges.changed = false
    reset_catalog
  end
end
