# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One field, as describe_form gives it.
      class FieldDescription
        # @rbs @field: Field
        # @rbs @input: untyped

        FEW_OPTIONS = 25
        MORE = "Give field for more of them, and search to find one by its label."
        BY_CONTROL = { file: :file, checkbox: :boolean }.freeze
        BY_FAMILY = { number: :decimal, text: :string }.freeze

        #: (Field) -> void
        def initialize(field)
          @field = field
          @input = field.input
        end

        # `search` is nil where the whole form is described, and may be empty.
        #: (?String?) -> Hash[Symbol, untyped]
        def to_h(search = nil)
          label = @input.label.to_h
          required = @field.storage.required? || (label[:required] == true && @input.kind != :checkbox)
          { name: @field.name, as: label[:as], type:, **label.slice(:label, :hint), required:,
            multiple: @input.multiple? || nil, scripted: @input.widget&.scripted? || nil, **choices(search) }.compact
        end

        # What the form holds, as `current` or `default`, if the caller may be told.
        #: () -> Hash[Symbol, untyped]
        def value
          return { current: @field.value.current } if @field.value.known?
          return {} unless @field.told? && drawn?

          drawn = @input.kind == :checkbox ? @input.value == @input.states.first : typed(@input.value)
          @field.saved? ? { current: drawn } : { default: drawn }
        end

        # A form's text as a result spells it.
        #: (untyped) -> untyped
        def typed(text)
          return text.map { |item| typed(item) } if text.is_a?(Array)
          return Records::Value.encode(Integer(text, 10, exception: false)) || text if @field.family == :integer

          @field.family == :boolean ? { "true" => true, "false" => false }.fetch(text, text) : text
        end

        private

        # A list that lacks the stored value shows its first option, which is not kept.
        #: () -> bool
        def drawn?
          return false if @input.value.blank?

          @input.kind != :choice || @input.picked? || @field.value.stored.blank? || !@field.saved?
        end

        #: () -> Symbol
        def type
          family = @field.family
          own = @field.storage.type if family == @field.storage.family && @field.direct?
          BY_CONTROL[@input.kind] || (own unless family == :text && own == :integer) || BY_FAMILY[family] || family
        end

        #: (String?) -> Hash[Symbol, untyped]
        def choices(search)
          list = @field.choices || enum
          most = search ? Html::ChoiceLimit::MOST : FEW_OPTIONS
          return listed(list.search(search.to_s, most + 1), most, whole: true) if searches?(list, search)

          listed(list.options, most, whole: list.complete?).compact_blank
        end

        # In a secret field, the label that came back filtered would tell which is the secret's.
        #: (untyped, String?) -> boolish
        def searches?(list, search) = !@field.secret? && (search.present? || (search && list.is_a?(FetchedChoices)))

        #: (Array[Hash[Symbol, String]], Integer, whole: bool) -> Hash[Symbol, untyped]
        def listed(all, most, whole:)
          options = all.first(most).map { |option| option.merge(value: typed(option[:value])) }
          list = { collection: options.pluck(:value), options: (options unless @field.secret?) }
          return list if whole && all.size <= most

          amount = options.empty? ? "Its choices are not" : "Only the first #{options.size} choices are"
          list.merge(truncated: true, note: "#{amount} listed. #{MORE}")
        end

        #: () -> Html::Choices
        def enum = Html::Choices.new(@field.storage.values.map { |name| { value: name, label: name.humanize } })
      end
    end
  end
end
