# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # What the page says about a control. Formtastic puts it on and inside a wrapping `li`.
      class InputLabel
        # @rbs @node: untyped
        # @rbs @wrapper: untyped

        WRAPPER = /(?:\A| )input(?: |\z)/

        #: (untyped) -> void
        def initialize(node)
          @node = node
        end

        #: () -> Hash[Symbol, untyped]
        def to_h
          label = words(wrapper&.at_css("legend, label")) || own_label
          { as:, label:, hint: words(wrapper&.at_css(".inline-hints")),
            required: @node.key?("required") || wrapper&.classes&.include?("required") }
        end

        #: () -> String?
        def own_label
          return words(@node.parent) if @node.parent.name == "label"

          words(@node.at_xpath("//label[@for=$id]", nil, id: @node["id"].to_s))
        end

        # Formtastic's `as:`.
        #: () -> String
        def style = wrapper&.classes.to_a.take_while { |name| name != "input" }.last.to_s

        #: () -> bool
        def trix? = !@node.at_xpath("../trix-editor[@input=$id]", nil, id: @node["id"].to_s).nil?

        #: () -> untyped
        def wrapper = @wrapper ||= wrapper_of(@node.parent)

        private

        #: (untyped) -> untyped
        def wrapper_of(node)
          return unless node.element?

          WRAPPER.match?(node["class"]) ? node : wrapper_of(node.parent)
        end

        #: () -> String
        def as
          return style unless style.empty?
          return "rich_text_area" if trix?

          { "textarea" => "text", "select" => "select" }.fetch(@node.name) do
            { "text" => "string", nil => "string", "checkbox" => "boolean" }.fetch(@node["type"], @node["type"])
          end
        end

        # Without the asterisk of a required field.
        #: (untyped) -> String?
        def words(node)
          return unless node

          node.xpath(".//text()[not(ancestor::abbr or ancestor::select or ancestor::textarea)]").text.squish.presence
        end
      end
    end
  end
end
