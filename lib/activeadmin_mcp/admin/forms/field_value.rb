# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What a field holds: in its record, and as the form draws it.
      class FieldValue
        # @rbs @digests: Array[String]?
        # @rbs @drawn_as_stored: Array[boolish]?
        # @rbs @field: Field
        # @rbs @input: untyped
        # @rbs @record: untyped
        # @rbs @spelled: Array[bool]?
        # @rbs @storage: untyped
        # @rbs @stored: Array[untyped]?

        #: (Field) -> void
        def initialize(field)
          @field = field
          @input = field.input
          @storage = field.storage
          @record = field.record
        end

        #: () -> bool
        def stored? = !@record.nil? && @storage.stored?

        # It is remembered, to be compared after a save.
        #: () -> untyped
        def stored = (@stored ||= [stored? ? @storage.read(@record) : @storage.default]).first

        #: () -> Array[String]
        def digests = @digests ||= stored? ? @storage.digests(@record) : []

        # Whether the caller may be told the stored value, since that is what the form draws.
        #: () -> bool
        def known? = stored? && drawn_as_stored? && @field.told?

        # False for a mask, a default, or another unit or format.
        #: () -> bool
        def drawn_as_stored? = (@drawn_as_stored ||= [draws_stored?]).any?

        # Whether the form draws a stored value in a format of the app's own.
        #: () -> bool
        def formatted?
          stored? && @input.kind == :text && stored.present? && @input.value.present? && !drawn_as_stored?
        end

        # Whether the form draws a value of its own, of which the record's reader says nothing.
        #: () -> boolish
        def only_drawn?
          @record && @storage.assignable? && @input.widget&.own_value? && @field.told? && stored.nil? &&
            !@storage.column
        end

        # Whether the form draws it as Rails would.
        #: () -> bool
        def spelled? = (@spelled ||= [spellings.any? { |text| Records::LossyChange.same?(text, @input.value) }]).any?

        #: () -> Array[String]
        def spellings = stored? && @input.kind == :text && !@input.multiple? ? @storage.spellings(@record) : []

        # The stored value as it is told, and as it can be given back.
        #: (?untyped) -> untyped
        def current(record = @record)
          return @input.value if record.equal?(@record) && respelled?

          text = @storage.text(record) if @input.kind == :text && !@input.multiple?
          text || (record.equal?(@record) ? stored : @storage.read(record))
        end

        # Whether a list's items are picked from options, which say nothing of their types or their order.
        #: (untyped) -> bool
        def ticked_list?(list)
          list.is_a?(Array) && @input.kind == :choice && @input.multiple? && !@storage.association
        end

        private

        # As "123 456" for 123456.
        #: () -> boolish
        def respelled? = @input.widget&.own_value? && spelled? && spellings.exclude?(@input.value)

        #: () -> boolish
        def draws_stored?
          drawn = @input.value
          return @storage.match?(stored, drawn) || fetched_links? if @field.rules.action_page
          return true if @input.kind == :checkbox || @storage.match?(stored, drawn) || whole_list?
          return stored.nil? if drawn.blank?

          spelled? || same_time?(drawn) ||
            (stored.is_a?(String) && Records::LossyChange.undo(stored, drawn).equal?(stored))
        end

        # A list may draw only some of its links, and leave the rest to a script.
        #: () -> boolish
        def whole_list?
          return @input.value.to_set <= stored.to_set(&:to_s) if ticked_list?(stored)

          @storage.is_a?(Records::FieldStorage::Links) || fetched_links?
        end

        #: () -> boolish
        def fetched_links? = @storage.association && @field.choices.is_a?(FetchedChoices)

        #: (untyped) -> boolish
        def same_time?(drawn)
          return false unless stored.is_a?(String) && %i[datetime time].include?(@storage.family)

          @input.kind == :parts || stored[0, 16].tr("T", " ").start_with?(drawn.to_s[0, 16].to_s.tr("T", " "))
        end
      end
    end
  end
end
