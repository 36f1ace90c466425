# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # A column that the app reads as it is.
      class Column < Virtual
        # @rbs @attribute: Attribute
        # @rbs @column: untyped

        INTEGER_BYTES = [1, 2, 3, 4, 8].freeze

        #: (untyped, Attribute) -> void
        def initialize(model, attribute)
          super(model, attribute.name)
          @attribute = attribute
          @column = model.columns_hash.fetch(name)
        end

        #: () -> bool
        def stored? = true

        #: () -> String
        def subject = link ? link.name.to_s : name

        #: () -> Symbol
        def family = %i[json jsonb].include?(@attribute.type.type) ? :opaque : super

        #: () -> Hash[Symbol, Integer?]
        def bounds
          cast = @attribute.type
          return { bytes: INTEGER_BYTES.find { |size| !cast.serializable?(2**((8 * size) - 1)) } } if family == :integer
          return {} unless family == :number && cast.type == :decimal && cast.precision && cast.scale

          { whole_digits: cast.precision - cast.scale, decimals: cast.scale }
        end

        # Text would otherwise be stored as "".
        #: () -> String?
        def cleared = nullable? && %i[text opaque].include?(family) ? nil : ""

        #: () -> bool
        def nullable? = @column.null

        #: () -> bool
        def required?
          return false if family == :boolean

          super || validators(:presence).any? { |validator| validator.options[:message] == :required } ||
            (!nullable? && default.nil? && @column.default_function.nil?)
        end

        #: (untyped) -> untyped
        def read(record) = @attribute.read(record)

        #: (untyped) -> untyped
        def expect(value)
          @attribute.encode(@attribute.type.cast(value))
        rescue Fault
          # A type of the app's own may refuse a value, and the save will then say so.
          value
        end

        #: (untyped, untyped) -> bool
        def match?(stored, value)
          return stored == as_document(value) || (value.nil? && stored == "") if family == :opaque
          return stored.compact_blank == expect(value.compact_blank) if [stored, value].all?(Array)

          keeps?(stored, value) || (value.nil? && stored == "")
        end

        #: () -> untyped
        def default = @attribute.encode(@model.column_defaults[name])

        private

        # A text input sends JSON as text, which only some apps parse.
        #: (untyped) -> untyped
        def as_document(value)
          value.is_a?(String) && value.match?(/\A\s*[\[{]/) ? JSON.parse(value) : value
        rescue JSON::ParserError
          value
        end

        #: () -> Attribute
        def typed = @attribute

        #: () -> untyped
        def link
          return unless name.end_with?("_id")

          @model.reflect_on_all_associations(:belongs_to).find { |association| association.foreign_key == name }
        end
      end
    end
  end
end
