# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The filters that a registration declares, which leaves out ActiveAdmin's default ones.
      module DeclaredFilters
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
      end
    end
  end
end
