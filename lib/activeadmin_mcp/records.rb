# frozen_string_literal: true

module ActiveadminMcp
  # SQL over a relation that the admin has already narrowed to what its user may see.
  module Records
    # What every attribute of a record is read and written through.
    READERS = %i[[] read_attribute _read_attribute].freeze
    WRITERS = %i[_write_attribute].freeze

    # Whether a model's methods of these names are still Active Record's own.
    #: (untyped, Array[Symbol]) -> bool
    def self.stock?(model, names)
      names.all? { |name| model.instance_method(name).owner.name&.start_with?("ActiveRecord::") }
    end

    # The classes that a model's rows load as. Without eager loading, a subclass is unknown until a row names it.
    #: (untyped) -> Array[untyped]
    def self.row_classes(model)
      return [model] unless model.has_attribute?(model.inheritance_column)

      unless Rails.configuration.eager_load
        types = model.unscoped.distinct.select(model.inheritance_column).arel
        model.with_connection { |db| db.select_values(types, "SCHEMA") }.each { |type| type&.safe_constantize }
      end
      [model, *model.descendants]
    end

    # Whether an alias's or an association's reader is Active Record's own, so that it gives what its columns hold.
    #: (untyped, String) -> bool
    def self.plain_reader?(model, name)
      return generated?(model, name) unless model.reflect_on_association(name)

      model.instance_method(name).owner.name.to_s.end_with?("GeneratedAssociationMethods")
    end

    # Whether an attribute's reader or writer is the one that Active Record generates, whoever may override it.
    #: (untyped, String) -> bool
    def self.generated?(model, name)
      model.define_attribute_methods
      return true unless model.method_defined?(name)

      owner = model.instance_method(name).owner
      owner.is_a?(ActiveRecord::AttributeMethods::GeneratedAttributeMethods) || stock?(model, [name.to_sym]) || false
    end
  end
end
