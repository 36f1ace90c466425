# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # A form that leads to an action. Where its buttons send different things, as "Accept" and "Decline" do, they
      # become one more choice.
      class ActionMarkup < FormMarkup
        # @rbs @buttons: Array[SubmitButton]

        BUTTON = "button"
        COMPARED = %w[name type value disabled readonly].freeze
        MARK = "data-mcp-button"

        # `buttons` are those that lead there. A batch action's dialog has none, since a script sends its inputs.
        #: (untyped, Array[UndrawnChoices], Array[SubmitButton]) -> void
        def initialize(form, long_lists, buttons)
          super(form, long_lists)
          @buttons = buttons.uniq { |one| [one.query, one.params] }
          offer_buttons if @buttons.many?
        end

        #: () -> bool
        def dialog? = @buttons.empty?

        # Whether a browser checks its inputs before it submits them.
        #: () -> bool
        def validated? = !@form.key?("novalidate")

        # Its place among the FormObjects.
        #: () -> Integer?
        def object_index = @form[FormObjects::MARK]&.to_i

        # Takes out the inputs of these names, and any under them.
        #: (Array[String]) -> void
        def remove(names)
          @form.xpath(CONTROLS).each do |node|
            node.remove if names.any? { |name| node["name"] == name || node["name"].start_with?("#{name}[") }
          end
        end

        # The same for two forms that can send the same things.
        #: () -> Array[untyped]
        def outline
          nodes = @form.xpath(CONTROLS).reject { |one| PLUMBING.include?(one["name"]) || BUTTONS.include?(one["type"]) }
          inputs = nodes.map { |node| [node.to_h.slice(*COMPARED), Input.sent_by(node), Choices.within(node)] }
          [@buttons.map { |one| [one.query, one.params] }, inputs]
        end

        # The query string and the params of the request, given what its inputs hold.
        #: (Hash[String, untyped]) -> [Hash[String, untyped], Hash[String, untyped]]
        def request(params)
          return [@buttons.first&.query || {}, params] if dialog? || one_name?

          pressed = @buttons.one? ? @buttons.fetch(0) : labelled.fetch(params.fetch(BUTTON))
          [pressed.query, (@buttons.one? ? params : params.except(BUTTON)).deep_merge(pressed.params)]
        end

        private

        #: () -> Array[untyped]
        def button = []

        # Whether the buttons differ by their value alone.
        #: () -> bool
        def one_name?
          return false unless @buttons.many? && @buttons.all? { |one| one.value.present? }

          @buttons.map { |one| [one.name, one.query] }.uniq.one?
        end

        #: () -> Hash[String, SubmitButton]
        def labelled
          labels = @buttons.map(&:label)
          distinct = labels.compact_blank.uniq == labels
          @buttons.each.with_index(1).to_h { |one, number| [distinct ? one.label : number.to_s, one] }
        end

        #: () -> void
        def offer_buttons
          name, choices = one_name? ? [@buttons.fetch(0).name, @buttons.index_by(&:value)] : [BUTTON, labelled]
          page = @form.document
          select = @form.add_child(page.create_element("select", "name" => name, "required" => "", MARK => ""))
          select.add_child(page.create_element("option", "value" => ""))
          choices.each { |value, one| select.add_child(page.create_element("option", one.label, "value" => value)) }
        end
      end
    end
  end
end
