# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # A value that cannot be read back, such as one that only the controller reads. The other kinds start from it.
      class Virtual
        # @rbs @links: Array[untyped]?
        # @rbs @model: untyped
        # @rbs @names: Array[String]?

        attr_reader :name #: String

        #: (untyped, String) -> void
        def initialize(model, name)
          @model = model
          @name = name
        end

        # Whether the record has a way to read it.
        #: () -> bool
        def stored? = false

        # Whether Active Record's own code is all that stands between the param and the column.
        #: () -> bool
        def generated? = false

        # False where only the controller reads it.
        #: () -> bool
        def assignable? = !@model.nil? && (@model.method_defined?("#{name}=") || @model.has_attribute?(name))

        # With no model, it is a key inside some other value.
        #: () -> bool
        def needs_permit? = @model.nil? || name == "_destroy" || assignable?

        # The column of its name, if there is one.
        #: () -> String?
        def column = @model && @model.attribute_aliases.fetch(name, name).presence_in(@model.columns_hash)

        # The association whose records its values name.
        #: () -> untyped
        def association
          key = column or return
          (@links ||= @model.reflect_on_all_associations(:belongs_to).select { |link| link.foreign_key == key }).first
        end

        # The names by which `only:` and `hide:` know it.
        #: () -> Array[String]
        def names = @names ||= [name, column, association&.name&.to_s].compact.uniq

        # How a value is read, if the column decides. Text leaves that to the input.
        #: () -> Symbol
        def family = typed&.family.then { |found| found.nil? || found == :opaque ? :text : found }

        # An enum's names.
        #: () -> Array[String]
        def values = typed&.vocabulary&.[](:values).to_a

        #: () -> Symbol?
        def type = typed&.description&.fetch(:type)

        #: () -> Hash[Symbol, Integer?]
        def bounds = {}

        #: () -> bool
        def required? = validators(:presence).any? { |validator| !validator.options.keys.intersect?(%i[if unless on]) }

        #: (Symbol) -> Array[untyped]
        def validators(kind) = @model ? @model.validators_on(*names).select { |one| one.kind == kind } : []

        #: (untyped) -> untyped
        def read(_record) = nil

        # The ways in which Rails draws the record's value in an input.
        #: (untyped) -> Array[String]
        def spellings(_record) = []

        # The record's value as a person would type it, where that is not how it is read.
        #: (untyped) -> String?
        def text(_record) = nil

        # The columns that its reader looks at.
        #: (untyped) -> Array[String]
        def columns_read(_record) = [column].compact

        # Its files, each by the digest of its content.
        #: (untyped) -> Array[String]
        def digests(_record) = []

        # Whether what was read is `value`, as far as a form's text can say it.
        #: (untyped, untyped) -> bool
        def match?(stored, value) = LossyChange.same?(stored, value)

        # What a new record has.
        #: () -> untyped
        def default = nil

        private

        #: () -> Attribute?
        def typed = (Attribute.new(@model, column || name) if @model&.has_attribute?(name))

        #: (untyped) -> Array[String]
        def spellings_of(value) = [value.to_s, *(value.to_a.join(" ") if value.respond_to?(:to_ary))]
      end
    end
  end
end
