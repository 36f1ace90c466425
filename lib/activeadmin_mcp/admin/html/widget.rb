# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # What an input's markup says that the page's scripts do with it. They are never run.
      class Widget
        # @rbs @key: String
        # @rbs @label: InputLabel
        # @rbs @node: untyped
        # @rbs @nodes: Array[untyped]

        EDITOR = /editor|rich_text|trix/
        FETCHING = /\Adata-(?:.*[-_])?(?:url|ajax|remote|source)(?:[-_]|\z)/
        TAGGING = /\Adata-(?:.*[-_])?tags\z/
        HANDLERS = %w[data-action onchange oninput onclick onblur onkeyup onkeydown].freeze
        # These events reach whatever is round the input.
        WATCHERS = <<~XPATH.squish
          ancestor::*[ancestor::form][@onchange or @oninput or contains(@data-action, 'change->') or
          contains(@data-action, 'input->')]
        XPATH
        OTHER_CONTROLS = ".//*[self::select or self::textarea or self::input[not(@type='hidden')]]"

        #: (String, Array[untyped], InputLabel) -> void
        def initialize(key, nodes, label)
          @key = key
          @nodes = nodes
          @node = nodes.first
          @label = label
        end

        # An editor or a picker keeps its value in a hidden input, and so does a set of buttons with none to press.
        #: () -> Symbol
        def kind_behind_hidden_input
          return :choice if %w[check_boxes radio].include?(@label.style)

          EDITOR.match?(@label.style) || @label.trix? || picker? || position? ? :text : :hidden
        end

        # Whether it is a hidden input that a script fills from the controls round it.
        #: () -> boolish
        def picker?
          return false unless @node["type"] == "hidden" && @label.style != "hidden" && own_wrapper?

          others = wrapper.xpath(OTHER_CONTROLS)
          return @node.keys.any?(/\Adata-/) if others.empty?

          others.any? { |other| !other.key?("disabled") && !other.key?("readonly") }
        end

        # Whether it holds a child's place in a sortable list.
        #: () -> bool
        def position? = @node.at_xpath("ancestor::*[@data-sortable-start][1]/@data-sortable")&.value == @key

        # Whether a script loads its options.
        #: () -> bool
        def fetches?
          settings.any? { |name, value| (FETCHING.match?(name) && value != "false") || value.include?("ajax") }
        end

        # Whether a person can type an option of their own.
        #: () -> bool
        def takes_tags? = settings.any? { |name, value| TAGGING.match?(name) && value != "false" }

        # The options that the page hands to a script as JSON.
        #: () -> Choices?
        def embedded_choices
          found = settings.values.map { |value| Records::ColumnText.document(value) }.find { |list| options?(list) }
          found ||= [] if settings["data-collection"] == "[]" && !fetches?
          options = found&.map { |one| { value: one["id"].to_s, label: one["text"].to_s } }
          Choices.new([{ value: "", label: "" }, *options]) if options
        end

        # Whether a script may change other fields when this one changes.
        #: () -> bool
        def scripted? = @nodes.any? { |node| node.keys.intersect?(HANDLERS) } || !@node.at_xpath(WATCHERS).nil?

        # Whether the app chose what it draws, and did not leave that to the record.
        #: () -> bool
        def own_value? = !mark(FormtasticMarks::OWN_VALUE).nil?

        # Whether its collection raised.
        #: () -> bool
        def failed? = mark(FormtasticMarks::CHOICES) == "failed"

        #: (Array[UndrawnChoices]) -> UndrawnChoices?
        def long_list(lists) = mark(FormtasticMarks::CHOICES)&.[](/\d+/)&.then { |index| lists[index.to_i] }

        #: () -> untyped
        def wrapper = @label.wrapper

        private

        #: (untyped) -> bool
        def options?(list)
          list.is_a?(Array) && list.any? && list.all? { |one| one.is_a?(Hash) && one.key?("id") && one.key?("text") }
        end

        #: (String) -> String?
        def mark(name) = wrapper&.[](name)

        # Formtastic names the wrapper after the attribute or its association.
        #: () -> bool
        def own_wrapper?
          stem = @key.sub(/_ids?\z/, "")
          wrapper&.[]("id").to_s.end_with?(*[@key, stem, stem.pluralize].map { |name| "_#{name}_input" })
        end

        # A picker's are on the control that a person uses.
        #: () -> Hash[String, String]
        def settings
          nodes = picker? ? [@node, *wrapper.xpath(OTHER_CONTROLS)] : [@node]
          nodes.map(&:to_h).reduce(:merge).select { |name, _| name.start_with?("data-") }
        end
      end
    end
  end
end
