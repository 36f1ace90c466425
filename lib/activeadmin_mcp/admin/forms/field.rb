# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One input together with what its model and the rules say of it.
      class Field
        # @rbs @choices: Array[untyped]?
        # @rbs @fieldset: Fieldset
        # @rbs @lock: Array[String?]?
        # @rbs @made_of_secret: Array[bool]?
        # @rbs @value: FieldValue?

        attr_reader :name #: String
        attr_reader :input #: untyped
        attr_reader :rules #: Rules
        attr_reader :storage #: Records::FieldStorage::Virtual

        #: (untyped, Fieldset) -> void
        def initialize(input, fieldset)
          @input = input
          @name = input.key
          @fieldset = fieldset
          @rules = fieldset.rules
          @storage = Records::FieldStorage.of(rules.model, name)
        end

        # The stored record, if there is one.
        #: () -> untyped
        def record = @fieldset.record

        # Whether its record exists already.
        #: () -> bool
        def saved? = @fieldset.saved?

        #: () -> FieldValue
        def value = @value ||= FieldValue.new(self)

        # Why it may not be written.
        #: () -> String?
        def lock = (@lock ||= [own_lock || @fieldset.lock_on(self) || rules.lock(storage, name, saved: saved?)]).first

        #: () -> bool
        def lifted? = rules.lifts?(name)

        #: () -> bool
        def secret? = input.password? || rules.secret?(storage) || made_of_secret?

        # Whether the caller may be told what the form draws in it.
        #: () -> bool
        def told?
          return false if input.kind == :file || secret? || rules.action_page&.withholds?(self)

          rules.tells?(storage) && (!input.hidden? || filled_key?)
        end

        # Whether it is a hidden foreign key that a script fills in, as an autocomplete does.
        #: () -> bool
        def filled_key?
          link = storage.association if input.kind == :hidden && input.widget
          return false unless link&.belongs_to? && !link.polymorphic? && !Credentials.held_by?(link.klass)

          @fieldset.starts_blank?(name)
        end

        # What it takes, or nil if a person can type anything.
        #: () -> untyped
        def choices = (@choices ||= [storage.association ? association_choices : plain_choices]).first

        # Whether the column's type says what a value is, since nothing stands between it and the input.
        #: () -> bool
        def direct?
          return true unless %i[text hidden].include?(input.kind) && choices.nil?

          storage.generated? && !input.widget&.own_value? && (value.drawn_as_stored? || input.value.blank?)
        end

        # Whether its `current` is the stored value itself, and not a mask or a format of the form's or a reader's.
        #: () -> bool
        def verbatim? = value.known? && !storage.is_a?(Records::FieldStorage::Accessor) && direct?

        #: () -> Symbol
        def family
          own = storage.family if direct? && !storage.is_a?(Records::FieldStorage::Accessor)
          own ||= storage.family if storage.association || storage.try(:column_text)&.json?
          own.nil? || own == :text ? drawn_family : own
        end

        # Why the column would not hold a value that the core has taken.
        #: (untyped) -> String?
        def problem_with(entered)
          return choice_problem(entered) if choices
          return unless direct? && entered.is_a?(String) && input.kind == :text

          text = storage.try(:column_text)
          text.problem(entered) if text && !text.json?
        end

        private

        # Formtastic picks a number input by the column, whatever the reader gives.
        #: () -> Symbol
        def drawn_family
          return input.family unless input.family == :number
          return :enum if storage.values.any?

          input.value.present? && !Float(input.value.to_s, exception: false) ? :text : :number
        end

        # As a `formatted_phone` is of a hidden `phone`.
        #: () -> bool
        def made_of_secret?
          return false unless record && storage.instance_of?(Records::FieldStorage::Accessor)

          secret = rules.attribute_rule.secret(record.class)
          found = @made_of_secret ||= [storage.columns_read(record).intersect?(secret)]
          found.any? && rules.registration.reveal.exclude?(name)
        end

        #: () -> String?
        def own_lock
          reason = input.lock unless lifted? || filled_key?
          return reason unless reason && input.widget

          "#{reason} #{rules.cure(name)}"
        end

        #: () -> untyped
        def association_choices
          widget = input.widget or return
          return (input.choices if input.kind == :choice) unless scripted_list?(widget)

          widget.embedded_choices || FetchedChoices.new(rules.context, storage.association)
        end

        #: (Html::Widget) -> boolish
        def scripted_list?(widget) = input.kind == :choice ? widget.fetches? : widget.picker? || filled_key?

        #: () -> untyped
        def plain_choices
          return unless input.kind == :choice && !input.widget.takes_tags?

          input.widget.embedded_choices || input.choices
        end

        # A list may keep what it has.
        #: (untyped) -> String?
        def choice_problem(entered)
          return if lifted? || choices.complete?

          values = Array.wrap(entered) - (input.multiple? && value.known? ? value.stored.to_a.map(&:to_s) : [])
          return if choices.missing(values).empty?

          "#{"has an item that " if input.multiple?}#{choices.problem} #{rules.cure(name)}"
        end
      end
    end
  end
end
