# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # The names of a column's values, where an overridden reader does no more than name each of a declared list.
    module ValueNames
      MOST = 200

      # Each name with its stored value. Nil unless every one that is written is read back.
      #: (untyped, String) -> Hash[String, untyped]?
      def self.of(model, name)
        names = declared(model, name)
        return if names.empty? || names.size > MOST

        record = model.new
        stored = names.index_with { |one| stored_as(record, name, one) }
        stored if stored.values.compact.uniq.size == names.size
      rescue AppError => e
        # A model that cannot be built from nothing stays closed.
        AppError.expect(e)
      end

      #: (untyped, String) -> Array[String]
      def self.declared(model, name)
        listed = model.validators_on(name).filter_map { |one| one.options[:in] if one.kind == :inclusion }.grep(Array)
        (model.try(:enumerized_attributes)&.[](name)&.values || listed.first.to_a).compact.map(&:to_s)
      end

      #: (untyped, String, String) -> untyped
      def self.stored_as(record, name, value)
        record.public_send("#{name}=", value)
        stored = record.class.instantiate(record.attributes_for_database)
        stored.read_attribute_for_database(name) if read_alone(stored, name).to_s == value
      end

      # Nil if the reader looks at another attribute, as one that masks some rows does.
      #: (untyped, String) -> untyped
      def self.read_alone(record, name)
        asked = [] #: Array[String]
        values = record.instance_variable_get(:@attributes)
        values.define_singleton_method(:fetch_value) { |key, &block| super(key, &block).tap { asked << key } }
        record.public_send(name).then { |value| value if asked.all?(name) }
      end

      private_class_method :declared, :stored_as, :read_alone
    end
  end
end
