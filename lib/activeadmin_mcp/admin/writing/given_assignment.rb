# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The assignment of a field that the caller gave, or of any field of a new record.
      class GivenAssignment
        # @rbs @emptied: boolish
        # @rbs @field: Forms::Field
        # @rbs @filled: Forms::FilledFieldset
        # @rbs @record: untyped
        # @rbs @storage: untyped
        # @rbs @text: String?

        NOTHING = "would be stored as nothing. Give it in the format that describe_form's current has."

        #: (untyped, Forms::Field, Forms::FilledFieldset) -> void
        def initialize(record, field, filled)
          @record = record
          @field = field
          @filled = filled
          @storage = field.storage
        end

        #: (untyped) { (untyped) -> untyped } -> untyped
        def run(value)
          return if !given? && value == "" && refuses_blank?

          yield(@storage.generated? ? plain(value) : value)
          @text = value if given? && typed?(value)
          @emptied = @text && (@storage.column || !@field.value.stored.nil?) && empty?
        end

        # Why the value may not be stored, now that the app has had its chance to read it.
        #: () -> String?
        def finish
          text = @text or return
          problem = misread(text) || (NOTHING if @emptied && empty?)
          "#{@filled.path_to(@field.name)} #{problem}" if problem
        end

        private

        #: () -> bool
        def refuses_blank? = @storage.generated? && @storage.try(:column_text)&.takes_blank? == false

        #: (untyped) -> bool
        def typed?(value) = value.is_a?(String) && value.present? && @field.input.kind == :text

        #: () -> bool
        def given? = @filled.values.key?(@field)

        #: () -> bool
        def empty? = @storage.read(@record).nil?

        # A form can say "no value" and "no items" only with an empty string, which a column would keep.
        #: (untyped) -> untyped
        def plain(value)
          return value - [""] if value.is_a?(Array)
          return value unless given? && value == "" && @filled.values[@field].nil?

          @storage.try(:nullable?) == false ? value : nil
        end

        #: (String) -> String?
        def misread(text)
          column = @storage.column
          return unless column && @record.read_attribute_before_type_cast(column) == text

          Records::ColumnText.new(@record.class.type_for_attribute(column)).problem(text)
        end
      end
    end
  end
end
