# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Prepended to Formtastic's wrappers, to note on each what its HTML cannot say. Outside a reading of a form, the
      # hook only calls `super`.
      module FormtasticMarks
        # @rbs @_mcp_choices: untyped

        CHOICES = "data-mcp-choices"
        OWN_VALUE = "data-mcp-own-value"

        #: () -> untyped
        def wrapper_html_options
          return super unless ChoiceLimit.long_lists

          input = self #: untyped
          own_value = input.options[:input_html].try(:key?, :value) || !Admin.undecorate(input.object).is_a?(ActiveRecord::Base)
          super.merge({ CHOICES => @_mcp_choices, OWN_VALUE => ("true" if own_value) }.compact)
        end
      end
    end
  end
end
