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
      rescue Fault
        # A model that cannot be built from nothing stays closed.
        nil
      end

      #: (untyped, String) -> Array[String]
      def self.declared(model, name)
        listed = model.validators_on(name).filter_map { |one| one.options[:in] if one.kind == :inclusion }.grep(Array)
        (model.try(:enumerized_attributes)&.[](name)&.values || listed.first.to_a).compact.map(&:to_s)
      end

      #: (untyped, String, String) -> untyped
      def self.stored_as(record, name, value)
        record.public_send("#{name}=", value)
        record.read_attribute_for_database(name) if record.public_send(name).to_s == value
      end

      private_class_method :declared, :stored_as
    end
  end
end
