# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What a saved record's form sends for a field that the caller did not name. An app may read any param, so
      # a value goes back wherever that is sure to change nothing. A browser would also turn nil into "", and
      # drop a time's seconds.
      class Carried
        # @rbs @field: Field
        # @rbs @input: untyped
        # @rbs @record: untyped
        # @rbs @slot: Records::Slots::Virtual

        #: (Field, untyped) -> void
        def initialize(field, record)
          @field = field
          @input = field.input
          @slot = field.slot
          @record = record
        end

        #: () -> Hash[String, untyped]
        def params
          return {} if @input.rendered.empty? || @input.kind == :file
          return hidden if @input.kind == :hidden

          @field.stored? ? stored : virtual
        end

        private

        #: () -> Hash[String, untyped]
        def hidden = @input.value.blank? && @field.stored? && @field.stored.nil? ? {} : @input.rendered

        #: () -> Hash[String, untyped]
        def stored
          return {} if @record.class.readonly_attributes.include?(@slot.name)
          return links if @slot.is_a?(Records::Slots::Links) && @input.multiple?

          # Rails reads a blank time_select as midnight.
          drawn = @input.kind == :parts ? @input.value || (return {}) : @input.rendered[@field.name]
          @slot.keeps?(@field.stored, drawn) ? @input.rendered : exact
        end

        # With any that are linked twice, or their join rows would be made anew.
        #: () -> Hash[String, untyped]
        def links = { @field.name => (@input.twins & [""]) + @record.public_send(@slot.name).map(&:to_s) }

        # The stored value itself, where the form draws it otherwise.
        #: () -> Hash[String, untyped]
        def exact
          value = @field.stored
          single = %i[text choice].include?(@input.kind) && !@input.multiple? && !@input.password?
          single && !value.nil? && @slot.keeps?(value, value.to_s) ? { @field.name => value.to_s } : {}
        end

        # A blank password would fail validation, an accessor would store "", and a list may lack the value.
        #: () -> Hash[String, untyped]
        def virtual
          return {} if @input.password? && @input.value.blank?
          return @input.rendered unless @slot.assignable?

          current = @record.try(@slot.name.to_sym)
          lossy = current.nil? ? @input.value.blank? : @input.kind == :choice && @input.value.blank? && current.present?
          lossy ? {} : @input.rendered
        end
      end
    end
  end
end
