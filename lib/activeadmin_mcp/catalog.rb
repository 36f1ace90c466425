# frozen_string_literal: true

module ActiveadminMcp
  # Everything that is exposed, built once for each ActiveAdmin load and without the database.
  class Catalog
    # @rbs @by_loose_name: Hash[String, Array[Admin::Registration]]
    # @rbs @by_model: Hash[untyped, Array[Admin::Registration]]
    # @rbs @by_name: Hash[String, Admin::Registration]
    # @rbs @tools: Hash[String, Tools::Action]

    BUILDING = Monitor.new

    attr_reader :toolset #: Core::Toolset
    attr_reader :registrations #: Array[Admin::Registration]
    attr_reader :mistakes #: Array[String]
    attr_reader :routes #: Admin::Routes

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
      Secrets.reset
    end

    #: (Array[Symbol]) -> void
    def initialize(namespaces)
      @routes = Admin::Routes.new
      @registrations = Admin::Registration.all(namespaces, @routes)
      @toolset = Core::Toolset.new(@registrations.map(&:survey))
      adopt(@toolset.manifest)
      @by_name = @registrations.to_h { |registration| [registration.name, registration] }
      @by_loose_name = @registrations.group_by { |registration| loosely(registration.name) }
      @by_model = @registrations.group_by(&:model)
      @mistakes.each { |mistake| Rails.logger&.warn("[activeadmin_mcp] #{mistake}") }
    end

    #: () -> Array[Tools::Action]
    def tools = @tools.values

    #: (String) -> Tools::Action?
    def tool(name) = @tools[name]

    # The exact name, or a plural or other spelling that can mean only one resource.
    #: (String) -> Admin::Registration?
    def registration(name)
      @by_name.fetch(name) do
        candidates = @by_loose_name.fetch(loosely(name), [])
        candidates.first if candidates.one?
      end
    end

    # Those of a model and of its STI ancestors.
    #: (untyped) -> Array[Admin::Registration]
    def registrations_of(model) = model.ancestors.grep(Class).flat_map { |ancestor| @by_model.fetch(ancestor, []) }

    private

    #: (Hash[Symbol, untyped]) -> void
    def adopt(manifest)
      manifest.fetch(:resources).zip(@registrations) { |settings, registration| registration.settings = settings }
      @tools = manifest.fetch(:tools).each_with_index.to_h do |entry, index|
        [entry[:name], Tools::Action.new(index, entry, @registrations.fetch(entry[:resource]))]
      end
      @mistakes = manifest.fetch(:mistakes).map do |mistake|
        mistake.values_at(:location, :subject, :message).join(": ")
      end
    end

    #: (String) -> String
    def loosely(name) = name.strip.underscore.singularize.gsub(/[^[:alnum:]]/, "")
  end
end
