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
              text = problem(field, part.params[field.name], part.values.key?(field))
              "#{part.path_to(field.name)} #{text}" if text
            end
          end
        end

        private

        #: (Field, untyped, bool) -> String?
        def problem(field, sent, typed)
          input = field.input
          return WHICH_BUTTON if sent.blank? && input.setting(Html::ActionMarkup::MARK)
          return if field.lock || input.kind == :parts

          text = (unmet(field, sent, typed) if @markup.validated?) unless field.lifted?
          text ? "#{text} #{field.rules.cure(field.name)}" : unsendable(input, sent)
        end

        #: (Field, untyped, bool) -> String?
        def unmet(field, sent, typed)
          input = field.input
          empty = input.kind == :checkbox ? sent != input.states.first : Array.wrap(sent).all?(&:blank?)
          return ("is required." if input.setting("required")) if empty
          return unless input.kind == :text

          constraints = Html::Constraints.new(input, quoting: field.told?)
          Array.wrap(sent).compact_blank.filter_map { |text| constraints.problem(text.to_s, typed:) }.first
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
