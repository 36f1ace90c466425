# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # A primary key as text. A composite one is a JSON list, as results give it.
      module Key
        #: (untyped) -> String
        def self.text(id) = id.is_a?(Array) ? JSON.generate(Records::Value.encode(id)) : id.to_s

        # The key as a record's `id` would be, or nil if the text cannot be one.
        #: (untyped, String) -> untyped
        def self.parse(model, text)
          names = model.primary_key or return
          return cast(model, names, text) unless names.is_a?(Array)

          parts = list(text) || text.split(model.param_delimiter)
          values = names.zip(parts).map { |name, part| cast(model, name, part.to_s) }
          values if parts.size == names.size && values.exclude?(nil)
        end

        # The parts of a composite key, or nil for any other text.
        #: (String) -> Array[untyped]?
        def self.list(text)
          parts = JSON.parse(text) if text.start_with?("[")
          parts if parts&.many?
        rescue JSON::ParserError
          nil
        end

        # The rows of a relation that have these keys.
        #: (untyped, Array[String]) -> untyped
        def self.among(relation, texts)
          keys = texts.filter_map { |text| parse(relation.klass, text) }
          keys.empty? ? relation.none : relation.where(relation.primary_key => keys)
        end

        # Active Record reads "12,13" as 12, so the value must read back as it was given.
        #: (untyped, String, String) -> untyped
        def self.cast(model, name, text)
          value = model.type_for_attribute(name).cast(text)
          value if !text.empty? && (value.to_s.casecmp?(text) || Records::Value.encode(value).to_s.casecmp?(text))
        end
        private_class_method :cast
      end
    end
  end
end
