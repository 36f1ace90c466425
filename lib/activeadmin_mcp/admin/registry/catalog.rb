# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Everything that is exposed, built once for each ActiveAdmin load and without the database.
    class Catalog
      # @rbs @by_ancestor: untyped
      # @rbs @by_controller: Hash[String, Array[Registration]]
      # @rbs @by_loose_name: Hash[String, Array[Registration]]
      # @rbs @by_model: Hash[untyped, Array[Registration]]
      # @rbs @by_name: Hash[String, Registration]
      # @rbs @by_registration: Hash[Registration, Array[ExposedAction]]
      # @rbs @kept: untyped
      # @rbs @tools: Hash[String, ExposedAction]

      BUILDING = Monitor.new
      MOST_KEPT = 10_000

      # A callable that gives the gem's own tools.
      singleton_class.attr_accessor :built_in_tools

      attr_reader :built_ins #: Array[untyped]
      attr_reader :toolset #: Core::Toolset
      attr_reader :registrations #: Array[Registration]
      attr_reader :mistakes #: Array[String]
      attr_reader :routes #: Routes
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
        HiddenAttributes.reset
      end

      #: (Array[Symbol]) -> void
      def initialize(namespaces)
        @routes = Routes.new
        @rendered_pages = ActiveSupport::Cache::MemoryStore.new(size: 1024 * 1024)
        Records::Value.name_methods = ActiveAdmin.application.display_name_methods
        @registrations = Registration.all(namespaces, @routes)
        @built_ins = Catalog.built_in_tools.call.sort_by { |tool| [tool.position, tool.tool_name] }
        @toolset = Core::Toolset.new(resources: @registrations.map(&:survey), built_ins: @built_ins.map(&:declaration))
        adopt(@toolset.manifest)
        @kept = Concurrent::Map.new
        index_registrations
        @mistakes.each { |mistake| Rails.logger&.warn("[activeadmin_mcp] #{mistake}") }
      end

      #: () -> Array[ExposedAction]
      def tools = @tools.values

      #: (Registration) -> Array[ExposedAction]
      def tools_of(registration) = @by_registration.fetch(registration, [])

      # Those that some user might use on it.
      #: (Registration) -> Array[untyped]
      def built_ins_of(registration)
        once([:built_ins, registration]) do
          built_ins.reject do |tool|
            tool.obstacle(registration)
          rescue AppError => e
            # One odd controller must not cost the others their tools.
            AppError.report(e) || true
          end
        end
      end

      # What the block makes of a key that rests on the code alone. Each token's choice of resources is another key.
      #: [T] (untyped) { () -> T } -> T
      def once(key)
        @kept.fetch_or_store(key) do
          @kept.clear if @kept.size >= MOST_KEPT
          yield
        end
      end

      # By their controller's path.
      #: (String) -> Array[Registration]
      def registrations_at(path) = @by_controller.fetch(path, [])

      #: (String) -> ExposedAction?
      def tool(name) = @tools[name]

      # The exact name, or a plural or other spelling that can mean only one resource.
      #: (String) -> Registration?
      def registration(name)
        @by_name.fetch(name) do
          candidates = @by_loose_name.fetch(LooseName.of(name), [])
          candidates.first if candidates.one?
        end
      end

      # Those of a model and of its STI ancestors.
      #: (untyped) -> Array[Registration]
      def registrations_of(model)
        return [] unless model

        @by_ancestor.fetch_or_store(model) { (@by_model.fetch(model, []) + registrations_of(model.superclass)).freeze }
      end

      private

      #: () -> void
      def index_registrations
        @by_name = @registrations.index_by(&:name)
        @by_loose_name = @registrations.group_by { |registration| LooseName.of(registration.name) }
        @by_registration = tools.group_by(&:registration)
        @by_controller = @registrations.group_by { |registration| registration.controller.controller_path }
        @by_ancestor = Concurrent::Map.new
        @by_model = @registrations.group_by(&:model)
      end

      #: (Hash[Symbol, untyped]) -> void
      def adopt(manifest)
        manifest.fetch(:resources).zip(@registrations) { |settings, registration| registration.settings = settings }
        @tools = manifest.fetch(:tools).each.with_index(built_ins.size).to_h do |entry, index|
          [entry[:name], ExposedAction.new(index, entry, @registrations.fetch(entry[:resource]))]
        end
        @mistakes = manifest.fetch(:mistakes).map do |mistake|
          mistake.values_at(:location, :subject, :message).join(": ")
        end
      end
    end
  end
end
