# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One field, as describe_form gives it.
      class FieldDescription
        # @rbs @field: Field
        # @rbs @input: untyped

        MOST_OPTIONS = 100
        CUT = { truncated: true, note: "Only the first #{MOST_OPTIONS} choices are listed." }.freeze
        BY_CONTROL = { file: :file, checkbox: :boolean }.freeze
        BY_FAMILY = { number: :decimal, text: :string }.freeze

        #: (Field) -> void
        def initialize(field)
          @field = field
          @input = field.input
        end

        #: () -> Hash[Symbol, untyped]
        def to_h
          caption = @input.caption.to_h
          required = @field.slot.required? || (caption[:required] == true && @input.kind != :checkbox)
          { name: @field.name, as: caption[:as], type:, **caption.slice(:label, :hint), required:,
            multiple: (true if @input.multiple?), **choices }.compact
        end

        # What the form holds, as `current` or `default`, if the caller may be told.
        #: () -> Hash[Symbol, untyped]
        def value
          return { current: @field.stored } if @field.known?
          return {} unless @field.told? && @input.value.present?

          drawn = @input.kind == :checkbox ? @input.value == @input.states.first : typed(@input.value)
          @field.saved? ? { current: drawn } : { default: drawn }
        end

        private

        #: () -> Symbol
        def type
          family = @field.family
          BY_CONTROL[@input.kind] || (@field.slot.type if family == @field.slot.family) || BY_FAMILY[family] || family
        end

        #: () -> Hash[Symbol, untyped]
        def choices
          enum = @field.slot.values.map { |name| { value: name, label: name.humanize } }
          all = @input.choices.options.presence || enum
          options = all.first(MOST_OPTIONS).map { |option| option.merge(value: typed(option[:value])) }
          # The label that came back filtered would tell which is the secret's.
          listed = { collection: options.pluck(:value), options: (options unless @field.secret?) }.compact_blank
          all.size > MOST_OPTIONS ? listed.merge(CUT) : listed
        end

        #: (untyped) -> untyped
        def typed(text)
          return text.map { |item| typed(item) } if text.is_a?(Array)
          return Integer(text, 10, exception: false) || text if @field.family == :integer

          @field.family == :boolean ? { "true" => true, "false" => false }.fetch(text, text) : text
        end
      end
    end
  end
end
