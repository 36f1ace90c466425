# frozen_string_literal: true

module ActiveadminMcp
  # SQL over a relation that the admin has already narrowed to what its user may see.
  module Records
    # Whether a model's methods of these names are still Active Record's own.
    #: (untyped, Array[Symbol]) -> bool
    def self.stock?(model, names)
      names.all? { |name| model.instance_method(name).owner.name&.start_with?("ActiveRecord::") }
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

require_relative "records/attribute"
require_relative "records/child_digests"
require_relative "records/choice"
require_relative "records/column_text"
require_relative "records/comparison"
require_relative "records/field_storage"
require_relative "records/link"
require_relative "records/lossy_change"
require_relative "records/period"
require_relative "records/rows"
require_relative "records/selection"
require_relative "records/stored"
require_relative "records/stored_text"
require_relative "records/summary"
require_relative "records/value"
require_relative "records/value_names"
require_relative "records/version"
