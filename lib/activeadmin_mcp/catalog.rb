# frozen_string_literal: true

module ActiveadminMcp
  # Everything that is exposed, built once for each ActiveAdmin load and without the database.
  class Catalog
    # @rbs @built_ins: Hash[String, singleton(Tools::BuiltIn)]
    # @rbs @by_loose_name: Hash[String, Array[Admin::Registration]]
    # @rbs @by_model: Hash[untyped, Array[Admin::Registration]]
    # @rbs @by_name: Hash[String, Admin::Registration]
    # @rbs @by_registration: Hash[Admin::Registration, Array[Tools::Action]]
    # @rbs @usable: untyped
    # @rbs @tools: Hash[String, Tools::Action]

    BUILDING = Monitor.new

    attr_reader :toolset #: Core::Toolset
    attr_reader :registrations #: Array[Admin::Registration]
    attr_reader :mistakes #: Array[String]
    attr_reader :routes #: Admin::Routes
    # The pages that have been seen to render.
    attr_reader :rendered_pages #: untyped

    #: () -> Catalog
    def self.current
      @current || BUILDING.synchronize do
        Admin.load
        @current ||= new(ActiveadminMcp.config.namespaces)
      end
    end

    #: () -> void
    def self.reset
      @current = nil
      Admin::AttributeRule.reset
    end

    # A resource's name without its number, letter case and separators. Nothing longer is a name.
    #: (String) -> String
    def self.loosely(name) = name.strip[0, 200].to_s.underscore.singularize.gsub(/[^[:alnum:]]/, "")

    #: (Array[Symbol]) -> void
    def initialize(namespaces)
      @routes = Admin::Routes.new
      @rendered_pages = ActiveSupport::Cache::MemoryStore.new(size: 1024 * 1024)
      Records::Value.name_methods = ActiveAdmin.application.display_name_methods
      @registrations = Admin::Registration.all(namespaces, @routes)
      @toolset = Core::Toolset.new(resources: @registrations.map(&:survey), built_ins: Tools::BuiltIn.all.map(&:declaration))
      adopt(@toolset.manifest)
      @built_ins = Tools::BuiltIn.all.index_by(&:tool_name)
      @by_name = @registrations.index_by(&:name)
      @by_loose_name = @registrations.group_by { |registration| Catalog.loosely(registration.name) }
      @by_registration = tools.group_by(&:registration)
      @usable = Concurrent::Map.new
      @by_model = @registrations.group_by(&:model)
      @mistakes.each { |mistake| Rails.logger&.warn("[activeadmin_mcp] #{mistake}") }
    end

    #: () -> Array[Tools::Action]
    def tools = @tools.values

    #: (Admin::Registration) -> Array[Tools::Action]
    def tools_of(registration) = @by_registration.fetch(registration, [])

    # Those that some user might use on it.
    #: (Admin::Registration) -> Array[singleton(Tools::BuiltIn)]
    def built_ins_of(registration)
      @usable.fetch_or_store(registration) do
        Tools::BuiltIn.all.reject do |tool|
          tool.obstacle(registration)
        rescue Fault => e
          # One odd controller must not cost the others their tools.
          Fault.report(e) || true
        end
      end
    end

    #: (String) -> Tools::Action?
    def tool(name) = @tools[name]

    #: (String) -> singleton(Tools::BuiltIn)?
    def built_in(name) = @built_ins[name]

    # The exact name, or a plural or other spelling that can mean only one resource.
    #: (String) -> Admin::Registration?
    def registration(name)
      @by_name.fetch(name) do
        candidates = @by_loose_name.fetch(Catalog.loosely(name), [])
        candidates.first if candidates.one?
      end
    end

    # Those of a model and of its STI ancestors.
    #: (untyped) -> Array[Admin::Registration]
    def registrations_of(model) = model ? @by_model.fetch(model, []) + registrations_of(model.superclass) : []

    private

    #: (Hash[Symbol, untyped]) -> void
    def adopt(manifest)
      manifest.fetch(:resources).zip(@registrations) { |settings, registration| registration.settings = settings }
      @tools = manifest.fetch(:tools).each.with_index(Tools::BuiltIn.all.size).to_h do |entry, index|
        [entry[:name], Tools::Action.new(index, entry, @registrations.fetch(entry[:resource]))]
      end
      @mistakes = manifest.fetch(:mistakes).map do |mistake|
        mistake.values_at(:location, :subject, :message).join(": ")
      end
    end
  end
end
