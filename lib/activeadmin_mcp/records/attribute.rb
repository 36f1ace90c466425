# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # One attribute of a model: its type, its value and its place in SQL.
    class Attribute
      # @rbs @enum: Hash[String, untyped]?
      # @rbs @model: untyped
      # @rbs @names: untyped
      # @rbs @stored: bool?

      # PostgreSQL rejects a malformed literal of these types, so they are compared as text.
      SPELLED = %i[enum inet cidr macaddr].freeze
      FAMILIES = {
        text: [:string, :text, :citext, nil, *SPELLED], integer: %i[integer], number: %i[decimal float],
        boolean: %i[boolean], date: %i[date], datetime: %i[datetime timestamp timestamptz], time: %i[time],
        uuid: %i[uuid]
      }.flat_map { |family, types| types.map { |type| [type, family] } }.to_h.freeze
      WRAPPERS = /::(?:Serialized|EncryptedAttributeType|Array)\z/

      attr_reader :name #: String
      attr_reader :type #: untyped
      # How its values are compared.
      attr_reader :family #: Symbol

      #: (untyped, String) -> void
      def initialize(model, name)
        @model = model
        @name = name
        @type = model.type_for_attribute(name)
        @names = ValueNames.of(model, name) if model.columns_hash.key?(name) && !Records.generated?(model, name)
        @enum = @names || model.defined_enums[name]
        @family = @enum ? :enum : plain_family
      end

      # False where an overridden reader stands between the column and the page, and may mask it.
      #: () -> bool
      def stored?
        if @stored.nil?
          @stored = @model.columns_hash.key?(name) && Records.row_classes(@model).all? { |one| plain_reader?(one) }
        end
        @stored ? true : false
      end

      #: (untyped) -> untyped
      def read(record)
        return record.public_send(name)&.to_s if @names

        encode(stored? && !extended?(record) ? record[name] : record.public_send(name))
      end

      #: (untyped) -> untyped
      def encode(value)
        return if value.nil?
        return value.strftime("%H:%M:%S") if family == :time && value.respond_to?(:strftime)

        type.binary? && value.is_a?(String) ? [value].pack("m0") : Value.encode(value)
      end

      #: () -> untyped
      def column
        plain = @model.arel_table[name]
        return plain unless family == :text && SPELLED.include?(type.type)

        Arel::Nodes::NamedFunction.new("CAST", [plain.as("text")])
      end

      #: (Comparison, Array[String]) -> untyped
      def condition(comparison, values) = comparison.on(self, values)

      # What SQL is given for a name.
      #: (String) -> untyped
      def literal(value) = @names ? Arel::Nodes.build_quoted(@names.fetch(value)) : value

      # What the database gave, as a result has it. An enum's column may hold values that it has no name for.
      #: (untyped) -> untyped
      def from_database(raw)
        return @names.key(raw) if @names

        encode(type.deserialize(raw)).then { |value| value.nil? && family == :enum ? raw : value }
      end

      #: () -> Hash[Symbol, untyped]
      def vocabulary = { name:, family:, values: @enum&.keys }.compact

      #: () -> Hash[Symbol, untyped]
      def description
        kind = @enum ? :enum : type.type || :string
        { name:, type: type.class.name.to_s.end_with?("::Array") ? :array : kind, values: @enum&.keys }.compact
      end

      private

      #: (untyped) -> bool
      def plain_reader?(model)
        return model.instance_method(name).owner == @model.instance_method(name).owner if @names

        Records.generated?(model, name) && !(load_callbacks? && extended?(sample(model)))
      end

      #: () -> bool
      def load_callbacks? = @model._find_callbacks.any? || @model._initialize_callbacks.any?

      # Whether a callback has extended this very record with a reader.
      #: (untyped) -> bool
      def extended?(record)
        !record.nil? && load_callbacks? && record.singleton_methods.include?(name.to_sym)
      end

      #: (untyped) -> untyped
      def sample(model)
        model.instantiate(model.column_names.index_with(nil))
      rescue AppError => e
        AppError.expect(e)
      end

      #: () -> Symbol
      def plain_family = WRAPPERS.match?(type.class.name.to_s) ? :opaque : FAMILIES.fetch(type.type, :opaque)
    end
  end
end
