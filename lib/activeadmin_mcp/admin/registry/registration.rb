# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # One resource or page, in one namespace.
    class Registration
      # @rbs @active_record: bool
      # @rbs @hide: Array[String]?
      # @rbs @only: Array[String]?
      # @rbs @reveal: Array[String]?
      # @rbs @stock: StockController?
      # @rbs @writable: Array[String]?

      # Comments follow the record that they are on, and tokens are never reachable.
      NEVER_EXPOSED = /\A(ActiveAdmin::Comment\z|ActiveadminMcp::)/

      attr_reader :name #: String
      attr_reader :config #: untyped
      attr_reader :controller #: untyped
      attr_reader :model #: untyped
      attr_reader :actions #: Array[Action]
      # Its resource-level `mcp` calls, as the core has read them.
      attr_writer :settings #: Hash[Symbol, untyped]

      #: (Array[Symbol], Routes) -> Array[Registration]
      def self.all(namespaces, routes)
        namespaces.flat_map do |namespace|
          prefix = namespace == namespaces.first ? "" : "#{namespace.to_s.camelize}::"
          configs = ActiveAdmin.application.namespaces[namespace]&.resources.to_a
          configs.reject { |config| McpPage.own?(config) }.map { |config| new(config, prefix, routes) }
        end
      end

      #: (untyped, String, Routes) -> void
      def initialize(config, prefix, routes)
        @config = config
        @name = "#{prefix}#{config.resource_name.name}"
        @controller = config.controller
        @model = config.resource_class unless page?
        @active_record = model.is_a?(Class) && (model < ActiveRecord::Base) == true
        @actions = Action.all(self, routes)
      end

      #: () -> bool
      def page? = config.is_a?(ActiveAdmin::Page)

      #: () -> bool
      def active_record? = @active_record

      #: (untyped) -> bool
      def holds?(other_model) = !model.nil? && (other_model <= model) == true

      # Whether an error says that one of its records, or the parent, was not found. A callback may look for others.
      #: (untyped) -> bool
      def missing_in?(error)
        return false unless error.is_a?(ActiveRecord::RecordNotFound)

        sought = error.model.to_s.safe_constantize
        sought.nil? || [model, *(parent_model if parent)].any? { |own| !(own <=> sought).nil? }
      end

      #: () -> StockController
      def stock
        known = @stock
        known&.current? ? known : @stock = StockController.new(controller, namespace)
      end

      # A later callback does not change this.
      #: () -> bool
      def stock_authorization? = active_record? && (@stock || stock).authorization?

      # Whether the registration draws that page with a block of its own.
      #: (Symbol) -> bool
      def curates?(action) = !config.get_page_presenter(action)&.block.nil?

      #: () -> untyped
      def namespace = config.namespace

      #: () -> String
      def label = config.resource_name.name.gsub("::", " ").titleize

      #: () -> untyped
      def parent = config.belongs_to_config

      #: () -> untyped
      def parent_model = parent.target.resource_class

      #: () -> String?
      def parent_name = parent && "#{name.delete_suffix(config.resource_name.name)}#{parent.target.resource_name.name}"

      #: () -> bool
      def needs_parent? = parent&.required? || false

      # A resource with an optional parent has both flat and nested routes.
      #: (Array[untyped], nested: bool) -> Array[untyped]
      def routes_among(routes, nested:)
        param = parent&.to_param
        routes.select { |route| route.required_parts.include?(param) == nested }
      end

      #: () -> Array[untyped]
      def tabs = page? ? [] : config.scopes

      #: () -> bool
      def hidden? = @settings.fetch(:hidden)

      #: () -> String?
      def description = @settings.fetch(:description)

      #: () -> Array[String]
      def hide = @hide ||= attributes_behind(@settings.fetch(:hide))

      #: () -> Array[String]
      def reveal = @reveal ||= attributes_behind(@settings.fetch(:reveal))

      #: () -> Array[String]?
      def only = @only ||= @settings.fetch(:only)&.then { |names| attributes_behind(names) }

      #: () -> Array[String]
      def writable
        @writable ||= attributes_behind(@settings.fetch(:writable).map { |path| path.gsub("_attributes.", ".") })
      end

      # What its `mcp` settings have against a built-in tool that writes.
      #: (String) -> String?
      def obstacle_to(tool)
        if @settings.fetch(:read_only) then "it is read-only"
        elsif tool == "destroy" && !@settings.fetch(:destroy) then "it does not declare destroy: true"
        end
      end

      # The associations that `destroy:` names.
      #: () -> Array[String]
      def destroyable_children = @settings.fetch(:destroy_children)

      # Whether its form may delete the unregistered children that these associations lead to.
      #: (Array[String]) -> bool
      def destroys_children?(path)
        @settings.fetch(:destroy) || destroyable_children.intersect?([path.last, path.join(".")])
      end

      #: (String) -> String?
      def confirm_of(tool) = @settings.fetch(:confirm).fetch(tool.to_sym)

      #: () -> Array[String]
      def downloads = @settings.fetch(:downloads)

      #: () -> bool
      def previews? = @settings.fetch(:dry_run)

      # These names, and the columns of those that are aliases or `belongs_to` associations.
      #: (Array[String]) -> Array[String]
      def attributes_behind(names)
        return names unless active_record?

        names | names.flat_map do |name|
          link = model.reflect_on_association(name)
          link&.belongs_to? ? [*link.foreign_key, *link.foreign_type].map(&:to_s) : [*model.attribute_aliases[name]]
        end
      end

      #: () -> Hash[Symbol, untyped]
      def survey
        { name:, label:, page: page?, parent: survey_parent, settings: survey_settings,
          tabs: tabs.map(&:id), conditional_tabs: tabs.any? { |tab| conditional?(tab) },
          actions: actions.map(&:survey),
          annotations: config.mcp_annotations.map { |given| { name: given[:name], mcp: OptionData.written(given) } } }
      end

      private

      #: () -> Hash[Symbol, untyped]?
      def survey_parent
        parent && { label: parent.target_name.to_s.titleize, param: parent.to_param, optional: !needs_parent? }
      end

      #: () -> Array[Hash[Symbol, untyped]]
      def survey_settings
        return [{ options: false, location: "" }] if NEVER_EXPOSED.match?(model&.name)

        config.mcp_settings.map { |given| OptionData.written(given) }
      end

      # A tab without `:if` is given a proc by ActiveAdmin, defined beside the reader.
      #: (untyped) -> bool
      def conditional?(tab)
        tab.display_if_block.try(:source_location)&.first != tab.method(:display_if_block).source_location.first
      end
    end
  end
end
