# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What is sent for a field that the caller did not name: what the form draws, as a browser would send it.
      # The app may read any param, so all go. Some are then kept from the record, which they could only damage.
      class UnchangedFieldParams
        # @rbs @field: Field
        # @rbs @input: untyped
        # @rbs @storage: untyped
        # @rbs @value: FieldValue

        PASSWORDS = %w[password password_confirmation].freeze

        #: (Field) -> void
        def initialize(field)
          @field = field
          @input = field.input
          @storage = field.storage
          @value = field.value
        end

        #: () -> Hash[String, untyped]
        def to_h
          return @input.rendered unless @field.record
          return {} if @field.name == "_destroy" && ActiveModel::Type::Boolean.new.cast(@input.value)

          @input.rendered.any? && undrawn_links? ? FieldParams.of(@field, stored_ids) : @input.rendered
        end

        # Whether assigning them to the saved record is known to do nothing, or nothing but harm.
        #: () -> boolish
        def skip?
          return true if @field.record.class.readonly_attributes.include?(@storage.column)
          return false if @input.kind == :hidden

          case @input.kind
          when :file then true
          when :parts then @input.value.nil? || (@value.stored.present? && !@input.picked?)
          else @input.multiple? ? lossy_list? : lossy_value?
          end
        end

        private

        # A script selects what a fetched list leaves undrawn. A list that deletes must not drop it either.
        #: () -> boolish
        def undrawn_links?
          return false unless @storage.association && @input.kind == :choice
          return false if @input.multiple? ? !fewer_than_stored? : @value.stored.nil? || @input.picked?

          @storage.try(:deletes?) || @field.choices.is_a?(FetchedChoices)
        end

        #: () -> untyped
        def stored_ids = @input.multiple? ? @value.stored.map(&:to_s) : @value.stored.to_s

        #: () -> bool
        def fewer_than_stored? = @value.stored.is_a?(Array) && @input.value.to_set < @value.stored.to_set(&:to_s)

        #: () -> boolish
        def lossy_list? = fewer_than_stored? || (@storage.generated? && @storage.match?(@value.stored, @input.value))

        #: () -> boolish
        def lossy_value?
          return !@value.stored.nil? && @value.stored != "" && !@input.picked? if @input.kind == :choice
          return @field.secret? && (@value.stored.present? || PASSWORDS.include?(@field.name)) if blank_text?

          @value.spelled? ? lossy_spelling? : @value.stored.present? && Records::LossyChange::MASK.match?(@input.value.to_s)
        end

        #: () -> bool
        def blank_text? = @input.value.blank? && !@storage.is_a?(Records::FieldStorage::RichText)

        # Rails draws a list as its items with spaces between, and other objects as their `to_s`.
        #: () -> boolish
        def lossy_spelling?
          return true if @value.stored.is_a?(Array) || @storage.is_a?(Records::FieldStorage::RichText)

          @storage.generated? && @storage.column && !@field.record[@storage.column].is_a?(String)
        end
      end
    end
  end
end
