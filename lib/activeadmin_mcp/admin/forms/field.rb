# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One input together with what its model and the rules say of it.
      class Field
        # @rbs @lock: Array[String?]?
        # @rbs @record: untyped
        # @rbs @rules: Rules
        # @rbs @saved: bool
        # @rbs @stored: Array[untyped]?

        attr_reader :name #: String
        attr_reader :input #: untyped
        attr_reader :slot #: Records::Slots::Virtual

        # `record` is the stored one, if the sheet has one.
        #: (untyped, Rules, untyped, saved: bool, ?lock: String?) -> void
        def initialize(input, rules, record, saved:, lock: nil)
          @input = input
          @name = input.key
          @rules = rules
          @record = record
          @saved = saved
          @slot = Records::Slots.of(rules.model, name)
          @lock = [lock] if lock
        end

        # Why it may not be written.
        #: () -> String?
        def lock = (@lock ||= [(input.lock unless lifted?) || @rules.lock(slot, name, saved: @saved)]).first

        # Whether its record exists already.
        #: () -> bool
        def saved? = @saved

        #: () -> bool
        def stored? = !@record.nil? && slot.stored?

        #: () -> untyped
        def stored = (@stored ||= [stored? ? slot.read(@record) : slot.default]).first

        #: () -> bool
        def secret? = input.password? || @rules.secret?(slot)

        # Whether the caller may be told what the form draws in it.
        #: () -> bool
        def told? = !input.hidden? && input.kind != :file && !input.password? && @rules.tells?(slot)

        # Whether what it draws is the stored value, and not a mask or a blank in its place.
        #: () -> bool
        def known? = stored? && told? && draws_stored?

        #: () -> Symbol
        def family = slot.family == :text ? input.family : slot.family

        #: () -> bool
        def binding? = !lifted? && input.choices.binding?

        # What is sent when the caller does not name it.
        #: () -> Hash[String, untyped]
        def unnamed = @saved ? Carried.new(self, @record).params : input.rendered

        # Whether a value that was read back is the one that was entered. A checkbox may store its own text.
        #: (untyped, untyped) -> bool
        def holds?(now, entered)
          slot.match?(now, entered) || (input.kind == :checkbox && slot.match?(now, Wire.params(self, entered)[name]))
        end

        #: () -> Hash[Symbol, untyped]
        def to_core
          { attribute: { name:, family:, values: slot.values }, control:, multiple: input.multiple?, options:,
            binding: binding?, clearable: lifted? || input.clearable?, locked: lock, bounds:,
            stored: ({ value: stored, known: known? } if stored? && !secret? && input.kind != :file) }
        end

        private

        #: () -> bool
        def lifted? = @rules.lifts?(name)

        #: () -> Symbol
        def control = %i[checkbox file document].include?(input.kind) ? input.kind : :text

        #: () -> Array[Hash[Symbol, String]]
        def options
          input.kind == :checkbox ? input.states.compact.map { |value| { value:, label: "" } } : input.choices.options
        end

        # A length validator gives the model's own message instead.
        #: () -> Hash[Symbol, Integer?]
        def bounds
          most = input.most_characters if family == :text && !lifted?
          slot.bounds.merge(characters: (most if most && slot.validators(:length).empty?))
        end

        #: () -> bool
        def draws_stored?
          drawn = input.value
          return true if input.kind == :checkbox || slot.match?(stored, drawn) || input.choices.cut?
          return stored.nil? if drawn.blank?

          %i[datetime time].include?(family) || (stored.is_a?(String) && stored.gsub(/\r\n?/, "\n") == drawn)
        end
      end
    end
  end
end
