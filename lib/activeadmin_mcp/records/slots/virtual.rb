# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # A value that cannot be read back, such as a password or a "notify" checkbox. The other kinds start from it.
      class Virtual
        # @rbs @model: untyped

        attr_reader :name #: String

        #: (untyped, String) -> void
        def initialize(model, name)
          @model = model
          @name = name
        end

        #: () -> bool
        def stored? = false

        # False where only the controller reads it.
        #: () -> bool
        def assignable? = !@model.nil? && (@model.method_defined?("#{name}=") || @model.has_attribute?(name))

        # With no model, it is a key inside some other value.
        #: () -> bool
        def needs_permit? = @model.nil? || name == "_destroy" || assignable?

        # The name by which `only:` and `hide:` know it.
        #: () -> String
        def subject = name

        #: () -> Array[String]
        def names = [name, subject].uniq

        # How a value is read. Text leaves that to the input.
        #: () -> Symbol
        def family = typed&.family.then { |found| found.nil? || found == :opaque ? :text : found }

        #: () -> Array[String]
        def values = typed&.vocabulary&.[](:values).to_a

        #: () -> Symbol?
        def type = typed&.description&.fetch(:type)

        #: () -> Hash[Symbol, Integer?]
        def bounds = {}

        # What is sent to clear it.
        #: () -> String?
        def cleared = ""

        #: () -> bool
        def required? = validators(:presence).any? { |validator| !validator.options.keys.intersect?(%i[if unless on]) }

        #: (Symbol) -> Array[untyped]
        def validators(kind) = @model ? @model.validators_on(*names).select { |one| one.kind == kind } : []

        #: (untyped) -> untyped
        def read(_record) = nil

        # What `read` would give once this had been saved.
        #: (untyped) -> untyped
        def expect(value) = value

        # Whether `value` is in the record, as far as a form's text can say it.
        #: (untyped, untyped) -> bool
        def match?(stored, value) = stored.to_s == expect(value).to_s

        # Whether sending `value` again would leave `stored` just as it is.
        #: (untyped, untyped) -> bool
        def keeps?(stored, value) = stored == expect(value)

        # What a new record has.
        #: () -> untyped
        def default = nil

        private

        #: () -> Attribute?
        def typed = (Attribute.new(@model, name) if @model&.has_attribute?(name))
      end
    end
  end
end
