# frozen_string_literal: true

module ActiveadminMcp
  # SQL over a relation that the admin has already narrowed to what its user may see.
  module Records
    # Whether a model's methods of these names are still Active Record's own.
    #: (untyped, Array[Symbol]) -> bool
    def self.stock?(model, names)
      names.all? { |name| model.instance_method(name).owner.name&.start_with?("ActiveRecord::") }
    end
  end
end

require_relative "records/attribute"
require_relative "records/choice"
require_relative "records/comparison"
require_relative "records/link"
require_relative "records/period"
require_relative "records/rows"
require_relative "records/selection"
require_relative "records/slots"
require_relative "records/stored"
require_relative "records/stored_text"
require_relative "records/summary"
require_relative "records/value"
