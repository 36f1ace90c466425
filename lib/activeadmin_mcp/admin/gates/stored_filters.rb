# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # An action's `q` as the browser's filters would send it, with each enum's stored value for its name.
      # An older Ransack casts the name as the column's type, and so reads "closed" as 0.
      module StoredFilters
        #: (untyped, Hash[String, untyped]) -> Hash[String, untyped]
        def self.of(model, filters)
          filters.to_h do |name, given|
            values = enum_of(model, name)
            stored = ->(value) { values&.key?(value) && !values[value].is_a?(String) ? values[value].to_s : value }
            [name, given.is_a?(Array) ? given.map(&stored) : stored.call(given)]
          end
        end

        # Nil for a scope, a predicate that takes true or false, and attributes whose enums differ.
        #: (untyped, String) -> untyped
        def self.enum_of(model, name)
          predicate = Ransack::Predicate.detect_from_string(name)
          return if predicate.nil? || Ransack::Predicate.named(predicate).type || model.respond_to?(name)

          stem = name.delete_suffix("_#{predicate}")
          enums = stem.split(/_or_|_and_/).map { |path| enum_at(model, path) }.uniq
          enum_at(model, stem) || (enums.first if enums.size == 1)
        end

        # A ransacker of the same name expects what the caller wrote.
        #: (untyped, String) -> untyped
        def self.enum_at(model, path)
          return if model._ransackers.key?(path)

          links = model.reflect_on_all_associations.reject(&:polymorphic?)
                       .select { |link| path.start_with?("#{link.name}_") }
          model.defined_enums[path] ||
            links.filter_map { |link| enum_at(link.klass, path.delete_prefix("#{link.name}_")) }.first
        end

        private_class_method :enum_of, :enum_at
      end
    end
  end
end
