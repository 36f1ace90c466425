# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # One key of a `store` or a JSON column.
      class StoreKey < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name)
          model.stored_attributes.values.flatten.include?(name.to_sym) && model.method_defined?(name)
        end

        #: () -> bool
        def stored? = true

        #: () -> String
        def subject = @model.stored_attributes.find { |_, keys| keys.include?(name.to_sym) }.first.to_s

        #: () -> String?
        def cleared = nil

        #: (Symbol) -> Array[untyped]
        def validators(kind) = @model.validators_on(name).select { |one| one.kind == kind }

        # Reading a key of a store that is nil would assign it an empty one.
        #: (untyped) -> untyped
        def read(record) = (Value.encode(record.public_send(name)) unless record[subject].nil?)
      end
    end
  end
end
