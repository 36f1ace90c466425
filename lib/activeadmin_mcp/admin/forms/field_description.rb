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
            multiple: (true if @input.multiple?), scripted: (true if @input.widget&.scripted?), **choices(search) }.compact
        end

        # What the form holds, as `current` or `default`, if the caller may be told.
        #: () -> Hash[Symbol, untyped]
        def value
          return { current: @field.value.current } if @field.value.known?
          return {} unless @field.told? && drawn?

          drawn = @input.kind == :checkbox ? @input.value == @input.states.first : typed(@input.value)
          @field.saved? ? { current: drawn } : { default: drawn }
        end

        private

        # A list that lacks the stored value shows its first option, which is not kept.
        #: () -> bool
        def drawn? = @input.value.present? && (@input.kind != :choice || @input.picked? || @field.value.stored.blank? || !@field.saved?)

        #: () -> Symbol
        def type
          family = @field.family
          own = @field.storage.type if family == @field.storage.family && @field.direct?
          BY_CONTROL[@input.kind] || (own unless family == :text && own == :integer) || BY_FAMILY[family] || family
        end

        #: (String?) -> Hash[Symbol, untyped]
        def choices(search)
          list = @field.choices || enum
          most = search ? ChoiceLimit::MOST : FEW_OPTIONS
          # The label that came back filtered would tell which is the secret's.
          searched = !@field.secret? && (search.present? || (search && list.is_a?(FetchedChoices)))
          all = searched ? list.search(search.to_s, most + 1) : list.options
          options = all.first(most).map { |option| option.merge(value: typed(option[:value])) }
          listed = { collection: options.pluck(:value), options: (options unless @field.secret?) }
          listed = listed.compact_blank unless searched
          all.size > most || !(searched || list.complete?) ? listed.merge(truncated: true, note: note(options.size)) : listed
        end

        #: (Integer) -> String
        def note(count) = "#{count.zero? ? "Its choices are not" : "Only the first #{count} choices are"} listed. #{MORE}"

        #: () -> Choices
        def enum = Choices.new(@field.storage.values.map { |name| { value: name, label: name.humanize } })

        #: (untyped) -> untyped
        def typed(text)
          return text.map { |item| typed(item) } if text.is_a?(Array)
          return Records::Value.encode(Integer(text, 10, exception: false)) || text if @field.family == :integer

          @field.family == :boolean ? { "true" => true, "false" => false }.fetch(text, text) : text
        end
      end
    end
  end
end
