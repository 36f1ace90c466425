# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The filters that a registration declares and shows to this user. ActiveAdmin's default ones, one
      # for every column, are not declared: they would let any attribute be probed.
      class DeclaredFilters
        # @rbs @model: untyped
        # @rbs @ransack: RansackCheck?
        # @rbs @shown: Hash[String, Hash[Symbol, untyped]]?
        # @rbs @opened: OpenPage

        SEARCHES = %w[cont start end].freeze

        #: (Registration) -> Hash[Symbol, Hash[Symbol, untyped]]
        def self.of(registration)
          config = registration.config
          declared = (config.instance_variable_get(:@filters) if config.filters_enabled?) || {}
          declared.except(*config.instance_variable_get(:@filters_to_remove))
        end

        # Whether the index lets everyone filter by this association, and so see which records it links.
        #: (Registration, untyped) -> bool
        def self.on_association?(registration, link)
          config = registration.config
          declared = of(registration)
          return false unless config.filters_enabled? && config.defined_actions.include?(:index)
          return true if declared.slice(link.name, *(link.belongs_to? ? [link.foreign_key.to_sym] : []))
                                 .any? { |_, options| !options.keys.intersect?(%i[if unless]) }

          (declared.empty? || config.preserve_default_filters?) &&
            config.namespace.include_default_association_filters &&
            config.instance_variable_get(:@filters_to_remove).to_a.exclude?(link.name)
        end

        #: (OpenPage) -> void
        def initialize(opened)
          @opened = opened
          @model = opened.registration.model
        end

        # Those on a column of the resource's own table, which need no Ransack.
        #: () -> Array[Records::Attribute]
        def attributes
          columns = @opened.registration.attributes_behind(shown.keys) & @model.column_names
          comparable = columns.select { |name| @opened.secrets.rule.comparable?(@model, name) }
          comparable.map { |name| Records::Attribute.new(@model, name) }
        end

        # The rest, by name, with their types: ransackers, scopes, and filters through associations.
        #: () -> Hash[String, Symbol]
        def custom
          names = shown.flat_map { |name, options| custom_names(name, options) }
          return {} if names.empty?

          (names - @opened.secrets.rule.select(names)).to_h { |name| [name, ransack.type_of(name)] }.compact
        end

        #: (Hash[String, untyped]) -> Array[String]
        def problems(filters) = filters.empty? ? [] : ransack.problems(filters)

        #: (untyped, Hash[String, untyped]) -> untyped
        def apply(relation, filters) = ransack.apply(relation, filters)

        private

        #: () -> RansackCheck
        def ransack = @ransack ||= RansackCheck.new(@opened.registration, @opened.controller, @opened.context.agent)

        #: () -> Hash[String, Hash[Symbol, untyped]]
        def shown
          @shown ||= DeclaredFilters.of(@opened.registration).transform_keys(&:to_s).select do |_, options|
            (!options.key?(:if) || holds?(options[:if])) && !(options.key?(:unless) && holds?(options[:unless]))
          end
        end

        #: (untyped) -> untyped
        def holds?(condition) = @opened.view.call_method_or_proc_on(@opened.view, condition)

        #: (String, Hash[Symbol, untyped]) -> Array[String]
        def custom_names(name, options)
          link = @model.reflect_on_association(name)
          return link.belongs_to? ? [] : ["#{name}_#{link.association_primary_key}"] if link

          own_predicates = Array.wrap(options[:filters]).map(&:to_s) - Ransack::Constants::AREL_PREDICATES - SEARCHES
          ([name] - @model.column_names) + own_predicates.map { |predicate| "#{name}_#{predicate}" }
        end
      end
    end
  end
end
