# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What would keep a browser from submitting an action's form. No model need stand behind it to say the same.
      class BrowserChecks
        # @rbs @filled: FilledForm
        # @rbs @markup: Html::ActionMarkup

        WHICH_BUTTON = "is required: it says which button to press."

        #: (FilledForm, Html::ActionMarkup) -> void
        def initialize(filled, markup)
          @filled = filled
          @markup = markup
        end

        #: () -> Array[String]
        def problems
          [*@filled.fieldsets, @filled.outside].flat_map do |part|
            part.fieldset.fields.filter_map do |field|
              problem(field, part.params[field.name])&.then { |text| "#{part.path_to(field.name)} #{text}" }
            end
          end
        end

        private

        #: (Field, untyped) -> String?
        def problem(field, sent)
          input = field.input
          return WHICH_BUTTON if sent.blank? && input.setting(Html::ActionMarkup::MARK)
          return if field.lock || input.kind == :parts

          text = (unmet(input, sent) if @markup.validated?) unless field.lifted?
          text ? "#{text} #{field.rules.cure(field.name)}" : unsendable(input, sent)
        end

        #: (Html::Input, untyped) -> String?
        def unmet(input, sent)
          empty = input.kind == :checkbox ? sent != input.states.first : Array.wrap(sent).all?(&:blank?)
          return ("is required." if input.setting("required")) if empty

          out_of_range(input, sent) unless input.family == :text || input.multiple?
        end

        #: (Html::Input, String) -> String?
        def out_of_range(input, sent)
          least, most = %w[min max].map { |name| input.setting(name).presence }
          return "must be #{least} or more." if least && before?(input, sent, least)

          "must be #{most} or less." if most && before?(input, most, sent)
        end

        # Dates and times are in ISO 8601, with or without seconds.
        #: (Html::Input, untyped, untyped) -> bool
        def before?(input, one, other)
          return one.to_d < other.to_d if input.family == :number

          one.first(other.size) < other.first(one.size)
        end

        # A dialog's inputs travel as JSON, with the last value of each name.
        #: (Html::Input, untyped) -> String?
        def unsendable(input, sent)
          return unless @markup.dialog? && sent.present?
          return "is a file, which a batch action's form cannot send." if input.kind == :file

          "takes one value: a batch action's form sends no more." if input.multiple? && sent.compact_blank.many?
        end
      end
    end
  end
end
