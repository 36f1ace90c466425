# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # One key of a `store` or a JSON column.
      class StoreKey < Accessor
        #: (untyped, String) -> bool
        def self.holds?(model, name)
          model.stored_attributes.values.flatten.include?(name.to_sym) && model.method_defined?(name)
        end

        #: () -> Array[String]
        def names = [name, store]

        #: (Symbol) -> Array[untyped]
        def validators(kind) = @model.validators_on(name).select { |one| one.kind == kind }

        # Whether the writer is the one that `store_accessor` defines.
        #: () -> bool
        def generated?
          @model.ancestors.grep(Class).filter_map { |one| one.try(:_store_accessors_module) }
                .include?(@model.instance_method("#{name}=").owner)
        end

        private

        #: () -> String
        def store = @model.stored_attributes.find { |_, keys| keys.include?(name.to_sym) }.first.to_s

        # Reading a key of a store that is nil would assign it an empty one.
        #: (untyped) -> untyped
        def value(record) = (super unless record[store].nil? && Records.generated?(@model, store) && generated?)
      end
    end
  end
end
