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
        #: (String, Records::Slots::Virtual, Symbol) -> PlainInput
        def self.for(key, slot, shape)
          kind = if shape == :document || (shape == :list && slot.family == :opaque) then :document
                 elsif slot.is_a?(Records::Slots::Attachment) then :file
                 else slot.family == :boolean ? :checkbox : :text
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

        #: () -> Choices
        def choices = Choices.new([])

        #: () -> bool
        def clearable? = true

        #: () -> Hash[Symbol, untyped]
        def caption = { as: ("file" if kind == :file) }
      end
    end
  end
end
