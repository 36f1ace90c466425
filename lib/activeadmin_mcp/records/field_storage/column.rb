# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # A column that is read as it is stored.
      class Column < Virtual
        # @rbs @attribute: Attribute
        # @rbs @column: untyped
        # @rbs @generated_writer: bool
        # @rbs @values: Array[String]?

        INTEGER_BYTES = [1, 2, 3, 4, 8].freeze

        #: (untyped, String, generated_writer: bool) -> void
        def initialize(model, name, generated_writer:)
          super(model, name)
          @attribute = Attribute.new(model, name)
          @column = model.columns_hash.fetch(name)
          @generated_writer = generated_writer
        end

        #: () -> bool
        def stored? = true

        #: () -> bool
        def generated? = @generated_writer && column_text.stock_type? && Records.generated?(@model, "#{name}=")

        #: () -> ColumnText
        def column_text = ColumnText.new(@attribute.type)

        #: () -> Symbol
        def family
          return :enum if values.any?

          column_text.json? || column_text.array? ? :opaque : super
        end

        # The database's own enum has names too.
        #: () -> Array[String]
        def values = @values ||= super.presence || (@column.type == :enum && !column_text.array? ? native_values : [])

        #: () -> Hash[Symbol, Integer?]
        def bounds
          cast = @attribute.type
          return { bytes: INTEGER_BYTES.find { |size| !cast.serializable?(2**((8 * size) - 1)) } } if family == :integer
          return {} unless family == :number && cast.type == :decimal && cast.precision && cast.scale

          { whole_digits: cast.precision - cast.scale, decimals: cast.scale }
        end

        #: () -> bool
        def nullable? = @column.null

        #: () -> bool
        def required?
          return false if family == :boolean

          super || validators(:presence).any? { |validator| validator.options[:message] == :required } ||
            (!nullable? && default.nil? && @column.default_function.nil?)
        end

        #: (untyped) -> untyped
        def read(record) = @attribute.encode(record[name])

        #: (untyped) -> Array[String]
        def spellings(record) = spellings_of(record[name])

        #: (untyped) -> String?
        def text(record) = column_text.of(record[name])

        #: (untyped, untyped) -> bool
        def match?(stored, value)
          return stored.to_s.empty? || stored == [] if value.nil?
          return stored == as_document(value) if column_text.json?
          return stored.compact_blank == cast(value.compact_blank) if [stored, value].all?(Array)

          stored == cast(value)
        end

        #: () -> untyped
        def default = @attribute.encode(@model.column_defaults[name])

        private

        #: (untyped) -> untyped
        def cast(value)
          @attribute.encode(@attribute.type.cast(column_text.input_for(value)))
        rescue AppError => e
          # A type may refuse a value, and the save will then say so.
          AppError.expect(e) || value
        end

        # A text input sends JSON as text, which only some apps parse.
        #: (untyped) -> untyped
        def as_document(value) = (ColumnText.document(value) if value.is_a?(String)) || value

        #: () -> Array[String]
        def native_values
          types = @model.with_connection(&:enum_types)
          _, labels = types.find { |type, _| type.split(".").last == @column.sql_type.split(".").last.delete('"') }
          labels.is_a?(String) ? labels.split(",") : labels.to_a
        end

        #: () -> Attribute
        def typed = @attribute
      end
    end
  end
end
