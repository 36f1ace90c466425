# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A field as the core's `fill` takes it.
      class CoreField
        # @rbs @field: Field
        # @rbs @input: untyped
        # @rbs @value: FieldValue

        #: (Field) -> void
        def initialize(field)
          @field = field
          @input = field.input
          @value = field.value
        end

        #: () -> Hash[Symbol, untyped]
        def to_h
          { attribute: { name: @field.name, family: @field.family, values: @field.storage.values }, control:,
            multiple: @input.multiple?, **choices, clearable: clearable?, locked: @field.lock, bounds:, stored:,
            drawn:, cure: @field.rules.cure(@field.name) }
        end

        private

        #: () -> String?
        def drawn = (@input.value if @value.formatted? && @field.told? && !@input.multiple?)

        #: () -> Symbol
        def control = %i[checkbox file document].include?(@input.kind) ? @input.kind : :text

        #: () -> Hash[Symbol, untyped]
        def choices
          return { options: @input.states.compact.map { |value| { value:, label: "" } } } if @input.kind == :checkbox

          list = @field.choices or return {}
          list.complete? ? { options: list.options, complete: true, binding: !@field.lifted? } : { hint: Html::Choices::FIND_IT }
        end

        #: () -> bool
        def clearable?
          return true if @field.lifted?
          return false if @field.choices && @input.widget.failed?

          @field.choices && !@input.multiple? ? @field.choices.blank_offered? : @input.clearable?
        end

        # A length validator gives the model's own message instead.
        #: () -> Hash[Symbol, Integer?]
        def bounds
          storage = @field.storage
          most = @input.most_characters if @field.family == :text && !@field.lifted?
          (@field.direct? ? storage.bounds : {}).merge(characters: (most if most && storage.validators(:length).empty?))
        end

        #: () -> Hash[Symbol, untyped]?
        def stored
          return as_drawn if @field.rules.action_page && !@value.known?
          return unless @value.stored? && !@field.secret? && @input.kind != :file

          known = @value.known?
          spellings = known ? [@value.current, *(@input.value if @value.spelled?)].grep(String) : []
          { value: @value.stored, known:, spellings: }
        end

        # What an action gets if the field is left alone.
        #: () -> Hash[Symbol, untyped]?
        def as_drawn
          return unless @field.told?

          value = @input.kind == :checkbox ? @input.value == @input.states.first : @input.value
          { value: value == "" ? nil : value, known: true }
        end
      end
    end
  end
end
