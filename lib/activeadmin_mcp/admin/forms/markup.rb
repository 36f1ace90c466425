# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One `form` element's inputs, as a tree by their names. A branch is a Hash, or Rows.
      class Markup
        # @rbs @disabled: Set[untyped]
        # @rbs @form: untyped
        # @rbs @orders: Hash[String, [String, Integer]?]
        # @rbs @unseen: Set[untyped]

        # Each starts from attributes, since testing every option of a long select is slow.
        CONTROLS = <<~XPATH.squish
          descendant::*/@name/parent::*[self::input or self::select or self::textarea]
          [not(ancestor::template or ancestor::noscript)]
        XPATH
        DISABLED = "descendant::fieldset[@disabled]/descendant::*[@name or @data-html]"
        UNSEEN = <<~XPATH.squish
          (descendant::*/@hidden | descendant::*/@style[contains(translate(., ' ', ''), 'display:none')] |
           descendant::*/@class[contains(., 'hidden')][contains(concat(' ', ., ' '), ' hidden ')])
          /parent::*[not(@role = 'tabpanel')]/descendant-or-self::*[@name or @data-html]
        XPATH
        BUTTONS = %w[submit button reset image].freeze
        SUBMITS = <<~XPATH.squish
          (descendant::input[@type = 'submit'] | descendant::button[@type = 'submit' or not(@type)])
          [not(@disabled or @formaction)]
        XPATH
        PLUMBING = %w[authenticity_token _method utf8 create_another].freeze

        #: (String) -> Array[Markup]
        def self.all_in(html)
          require "nokogiri"
          Nokogiri::HTML5(html).xpath("descendant::form").map { |form| new(form) }
        end

        #: (untyped) -> void
        def initialize(form)
          @form = form
          @disabled = Set.new.compare_by_identity
          @unseen = Set.new.compare_by_identity
          @orders = {}
        end

        #: () -> String
        def path = @form["action"].to_s.sub(%r{\A(?:\w+:)?//[^/]*}, "")[/[^?#]*/].to_s

        #: () -> String
        def verb
          (@form.at_xpath("descendant::input[@name='_method']/@value")&.value || @form["method"] || "get").downcase
        end

        # How many of its controls a person can use.
        #: () -> Integer
        def size = @form.xpath("count(#{CONTROLS}[not(@type='hidden')])").to_i

        # What the form's own address carries.
        #: () -> Hash[String, untyped]
        def query = Rack::Utils.parse_nested_query(@form["action"].to_s[/\?([^#]*)/, 1])

        #: () -> Hash[String, untyped]
        def tree
          nodes = controls(@form).reject { |node| PLUMBING.include?(node["name"]) }
          named = (nodes.any? ? nodes + button : nodes).group_by { |node| segments(node["name"]) }
          # Which row a name such as a[][b] is in depends on its neighbours, so it cannot be addressed.
          branch(named.reject { |path, _| path.empty? || path.include?("") }.to_a)
        end

        private

        # The one that is pressed, as a hidden input: the first that sets no attribute, if there is one.
        #: () -> Array[untyped]
        def button
          buttons = @form.xpath(SUBMITS)
          pressed = buttons.find { |node| !node["name"].to_s.include?("[") } || buttons.first
          return [] unless pressed&.key?("name")

          hidden = @form.document.create_element("input", pressed.to_h.slice("name", "value").merge("type" => "hidden"))
          [@form.add_child(hidden)]
        end

        #: (untyped) -> Array[untyped]
        def controls(root)
          @disabled.merge(root.xpath(DISABLED))
          @unseen.merge(root.xpath(UNSEEN))
          links = root.xpath("descendant::a[@data-html][@data-placeholder]")
          added = links.flat_map { |link| @disabled.include?(link) || @unseen.include?(link) ? [] : added_by(link) }
          root.xpath(CONTROLS).reject { |node| BUTTONS.include?(node["type"]) } + added
        end

        #: (untyped) -> Array[untyped]
        def added_by(link)
          list = link.parent
          # ActiveAdmin 4 has no script that sorts.
          sorted = list["data-sortable"] if list.classes.include?("has_many_container")
          @orders[link["data-placeholder"]] = sorted && [sorted, list["data-sortable-start"].to_i]
          controls(Nokogiri::HTML5(link["data-html"]))
        end

        #: (String) -> Array[String]
        def segments(name) = name.delete_suffix("[]").delete("]").sub(Input::PART, "").split("[", -1)

        #: (Array[[Array[String], Array[untyped]]]) -> Hash[String, untyped]
        def branch(named)
          named.group_by { |path, _| path.fetch(0) }.to_h do |key, members|
            deeper = members.filter_map { |path, nodes| [path.drop(1), nodes] if path.size > 1 } #: untyped
            [key, deeper.any? ? rows_or_fields(key, branch(deeper)) : input(key, members.flat_map(&:last))]
          end
        end

        #: (String, Hash[String, untyped]) -> untyped
        def rows_or_fields(key, members)
          placeholder = members.keys.find { |index| @orders.key?(index) }
          drawn = members.except(placeholder.to_s)
          indexed = drawn.keys.all?(/\A\d+\z/) && members.values.all?(Hash)
          return members unless indexed && (placeholder || key.end_with?("_attributes"))

          Rows.new(drawn.values, members[placeholder.to_s], @orders[placeholder.to_s])
        end

        #: (String, Array[untyped]) -> Input
        def input(key, nodes)
          enabled = nodes.reject { |node| node.key?("disabled") || @disabled.include?(node) }
          Input.new(key, nodes, enabled:, unseen: nodes.all? { |node| @unseen.include?(node) })
        end
      end
    end
  end
end
