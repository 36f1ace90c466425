# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A short cut past BlankRecord, which is too slow for a long listing. Most policies accept, or read an
    # attribute, and a record with this in the place of its values shows that.
    class BlankRecordShortcut
      # @rbs @record: untyped

      # A model with its own would differ from a blank record here.
      STOCK_METHODS = %i[initialize hash id].freeze

      attr_reader :model #: untyped

      # One for each class that a model's rows may load as.
      #: (untyped) -> Array[BlankRecordShortcut]
      def self.all_of(model)
        return [new(model)] if model.subclasses.empty? && !model.abstract_class?

        # No row loads as a class that has lost its name.
        named = model.descendants.select { |one| one.name&.safe_constantize.equal?(one) }
        [model, *named].reject(&:abstract_class?).map { |one| new(one) }
      end

      #: (untyped) -> void
      def initialize(model)
        @model = model
        return unless Catalog.current.once(model) { stock? }

        @record = model.allocate
        @record.instance_variable_set(:@attributes, self)
        @record.instance_variable_set(:@new_record, true)
        @record.send(:init_internals)
      end

      #: () { (untyped) -> untyped } -> bool
      def may_pass?(&rule) = plainly_may_pass?(&rule) || BlankRecord.new(@model).may_pass?(&rule)

      # Policies cache by the id, so that is no look.
      #: (String) -> nil
      def fetch_value(name) = Array(@model.primary_key).include?(name) ? nil : throw(self, true)

      #: (String) -> bool
      def key?(name) = @model.attribute_types.key?(name)

      private

      #: () -> bool
      def stock? = !model.primary_key.nil? && model._initialize_callbacks.empty? && Records.stock?(model, STOCK_METHODS)

      #: () { (untyped) -> untyped } -> bool
      def plainly_may_pass?
        @record && catch(self) { yield @record } ? true : false
      rescue AppError
        false
      end

      # Any other use of the values is left to a real record.
      #: (Symbol, *untyped) -> bot
      def method_missing(_name, *) = throw(self, false)

      #: (Symbol, bool) -> bool
      def respond_to_missing?(_name, _private) = false
    end
  end
end
