# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Prepended to Rails' date and time selects. Their options are most of a stock form, and only the one that a
      # browser would send is read: the selected one, or else the first. Outside a reading of a form, each hook only
      # calls `super`.
      module SkippedOptions
        # @rbs @_mcp_has_option: bool?
        # @rbs @options: untyped

        #: (untyped, ?untyped, ?untyped, *untyped) ?{ () -> untyped } -> untyped
        def content_tag(name, _text = nil, attributes = nil, *)
          return super unless name == "option" && ChoiceLimit.long_lists && mcp_date_part?
          return super if attributes[:selected] || attributes[:value] == ""
          return "" if @_mcp_has_option

          @_mcp_has_option = true
          super
        end

        private

        #: (*untyped) -> untyped
        def build_select(*)
          @_mcp_has_option = false
          super
        end

        # A `select_year` under a name of its own is a list of choices.
        #: () -> boolish
        def mcp_date_part? = @options[:include_position] || @options[:field_name].to_s.end_with?("i)")
      end
    end
  end
end
