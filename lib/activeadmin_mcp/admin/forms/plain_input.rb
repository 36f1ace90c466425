# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Stands in for an input where permitted params decide, and no form draws one.
      class PlainInput
        # @rbs @multiple: bool

        attr_reader :key #: String
        attr_reader :kind #: Symbol
        attr_reader :value #: String?

        # `shape` is how it is permitted: as :one value, a :list or a :document.
        #: (String, Records::FieldStorage::Virtual, Symbol) -> PlainInput
        def self.for(key, storage, shape)
          kind = if shape == :document || (shape == :list && storage.family == :opaque) then :document
                 elsif storage.is_a?(Records::FieldStorage::Attachment) then :file
                 else storage.family == :boolean ? :checkbox : :text
                 end
          new(key, kind, multiple: shape == :list && kind != :document)
        end

        #: (String, Symbol, ?multiple: bool, ?value: String?) -> void
        def initialize(key, kind, multiple: false, value: nil)
          @key = key
          @kind = kind
          @multiple = multiple
          @value = value
        end

        #: () -> bool
        def multiple? = @multiple

        #: () -> bool
        def password? = false

        # Nothing shows its value.
        #: () -> bool
        def hidden? = true

        #: () -> String?
        def lock = ("names the record." if kind == :hidden)

        #: () -> Symbol
        def family = :text

        #: () -> Integer?
        def most_characters = nil

        #: () -> Hash[String, untyped]
        def rendered = value ? { key => value } : {}

        #: () -> [String, String?]
        def states = %w[1 0]

        #: () -> Array[String]
        def twins = []

        #: () -> bool
        def clearable? = true

        #: () -> Hash[Symbol, untyped]
        def label = { as: ("file" if kind == :file) }

        #: () -> nil
        def widget = nil
      end
    end
  end
end
