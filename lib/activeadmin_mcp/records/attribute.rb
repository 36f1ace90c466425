# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # One attribute of a model: its type, its value and its place in SQL.
    class Attribute
      # @rbs @column: untyped
      # @rbs @column_reader: ColumnReader?
      # @rbs @enum: Hash[String, untyped]?
      # @rbs @generated: bool
      # @rbs @load_callbacks: Array[bool]?
      # @rbs @model: untyped
      # @rbs @names: untyped
      # @rbs @stored: bool?

      # Types that a form takes as text, and that PostgreSQL compares in a way of their own.
      SPELLED = { enum: :ordered_enum, inet: :address, cidr: :address, macaddr: :mac_address }.freeze
      FAMILIES = {
        text: [:string, :text, :citext, nil, *SPELLED.keys], integer: %i[integer], number: %i[decimal float],
        boolean: %i[boolean], date: %i[date], datetime: %i[datetime timestamp timestamptz], time: %i[time],
        uuid: %i[uuid]
      }.flat_map { |family, types| types.map { |type| [type, family] } }.to_h.freeze
      WRAPPERS = /::(?:Serialized|EncryptedAttributeType|Array)\z/

      attr_reader :name #: String
      attr_reader :type #: untyped
      # How its values are read and written.
      attr_reader :family #: Symbol
      # What a relation must join before it can select the column.
      attr_reader :join #: String?

      #: (untyped, String) -> void
      def initialize(model, name)
        @model = model
        @name = name
        @type = model.type_for_attribute(name)
        @generated = !model.columns_hash.key?(name) || Records.generated?(model, name)
        @names = ValueNames.of(model, name) unless @generated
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
      def column = @column || @model.arel_table[name]

      # The column as a result spells it, for a search within its text.
      #: () -> untyped
      def text
        return column unless SPELLED.key?(type.type)
        return function("abbrev", function("inet", column)) if SPELLED[type.type] == :address

        function("CAST", Arel::Nodes::As.new(column, Arel.sql("text")))
      end

      #: () -> String
      def sql_type = @model.columns_hash.fetch(name).sql_type

      # The same values, from a column of a joined subquery.
      #: (untyped, String) -> Attribute
      def joined(column, join) = dup.tap { |copy| copy.move(column, join) }

      #: (Comparison, Array[String]) -> untyped
      def condition(comparison, values) = comparison.on(self, values)

      # What SQL is given for a name or an address. Active Record would drop the host of "10.0.0.1/8".
      #: (String) -> untyped
      def literal(value)
        return Arel::Nodes.build_quoted(@names.fetch(value)) if @names

        SPELLED[type.type] == :address ? function("inet", Arel::Nodes.build_quoted(value)) : value
      end

      # What the database gave, as a result has it. An enum's column may hold values that it has no name for.
      #: (untyped) -> untyped
      def from_database(raw)
        return @names.key(raw) if @names

        encode(type.deserialize(raw)).then { |value| value.nil? && family == :enum ? raw : value }
      end

      # Whether `from_column` gives what `read` would for any record, so that none need be built.
      #: () -> bool
      def in_column? = stored? && !@names && !load_callbacks? && !@model.has_attribute?(@model.inheritance_column)

      #: (untyped) -> untyped
      def from_column(raw) = (@column_reader ||= ColumnReader.new(self)).call(raw)

      # An enum's stored values by their names, or those of a boolean. Nil for any other attribute.
      #: () -> Hash[String, untyped]?
      def stored_values
        return { "true" => true, "false" => false } if family == :boolean

        @enum || (NativeEnum.labels(@model, name)&.index_with(&:itself) if type.type == :enum)
      end

      #: () -> Hash[Symbol, untyped]
      def vocabulary
        compared = family == :opaque || @names ? family : SPELLED.fetch(type.type, family)
        enum_names&.then { |values| { name:, family: compared, values: } } || { name:, family: compared }
      end

      #: () -> Hash[Symbol, untyped]
      def description
        kind = @enum ? :enum : type.type || :string
        { name:, type: type.class.name.to_s.end_with?("::Array") ? :array : kind, values: enum_names }.compact
      end

      protected

      #: (untyped, String) -> void
      def move(column, join)
        @column = column
        @join = join
      end

      private

      #: () -> Array[String]?
      def enum_names = (stored_values&.keys unless %i[boolean opaque].include?(family))

      #: (String, untyped) -> untyped
      def function(name, argument) = Arel::Nodes::NamedFunction.new(name, [argument])

      #: (untyped) -> bool
      def plain_reader?(model)
        return model.instance_method(name).owner == @model.instance_method(name).owner if @names

        generated = model == @model ? @generated : Records.generated?(model, name)
        generated && !(load_callbacks? && extended?(sample(model)))
      end

      # Asked for each value that is read.
      #: () -> bool
      def load_callbacks?
        (@load_callbacks ||= [!(@model._find_callbacks.empty? && @model._initialize_callbacks.empty?)]).any?
      end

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
