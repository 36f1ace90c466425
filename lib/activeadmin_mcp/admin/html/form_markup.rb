# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # One `form` element's inputs, as a tree by their names. A branch is a Hash, or Rows.
      class FormMarkup
        # @rbs @disabled: Set[untyped]
        # @rbs @form: untyped
        # @rbs @long_lists: Array[UndrawnChoices]
        # @rbs @orders: Hash[String, [String, Integer]?]
        # @rbs @tree: Hash[String, untyped]?
        # @rbs @unseen: Set[untyped]

        # Each starts from attributes, since testing every option of a long select is slow.
        CONTROLS = <<~XPATH.squish
          descendant::*/@name/parent::*[self::input or self::select or self::textarea]
          [not(ancestor::template or ancestor::noscript)]
        XPATH
        UNADDRESSED = <<~XPATH.squish
          #{CONTROLS.sub("@name", "@name[contains(., '[][')]")}[not(@disabled or ancestor::fieldset[@disabled])]
        XPATH
        DISABLED = "descendant::fieldset[@disabled]/descendant::*[@name or @data-html]"
        # "hidden input" is Formtastic's wrapper for `as: :hidden`, which says no more than the input does.
        UNSEEN = <<~XPATH.squish
          (descendant::*/@hidden | descendant::*/@style[contains(translate(., ' ', ''), 'display:none')] |
           descendant::*/@class[contains(., 'hidden')][contains(concat(' ', ., ' '), ' hidden ')]
           [not(contains(., 'hidden input'))])
          /parent::*[not(@role = 'tabpanel')]/descendant-or-self::*[@name or @data-html]
        XPATH
        BUTTONS = %w[submit button reset image].freeze
        SUBMITS = <<~XPATH.squish
          (descendant::input[@type = 'submit'] | descendant::button[@type = 'submit' or not(@type)])
          [not(@disabled or @formaction)]
        XPATH
        PLUMBING = %w[authenticity_token _method utf8 create_another].freeze

        # `long_lists` are the lists that were cut as the page was drawn.
        #: (String, Array[UndrawnChoices]) -> Array[FormMarkup]
        def self.all_in(html, long_lists)
          require "nokogiri"
          Nokogiri::HTML5(html).xpath("descendant::form").map { |form| new(form, long_lists) }
        end

        #: (untyped, Array[UndrawnChoices]) -> void
        def initialize(form, long_lists)
          @form = form
          @long_lists = long_lists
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
        def tree = @tree ||= read_tree

        # What the inputs that are not in the tree send, as they are drawn.
        #: () -> Hash[String, untyped]
        def unaddressed_params
          nodes = @form.xpath(UNADDRESSED)
          pairs = nodes.flat_map { |node| [node["name"]].product(Input.sent_by(node)) }
          Rack::Utils.parse_nested_query(URI.encode_www_form(pairs))
        end

        private

        #: () -> Hash[String, untyped]
        def read_tree
          nodes = controls(@form).reject { |node| PLUMBING.include?(node["name"]) }
          named = (nodes.any? ? nodes + button : nodes).group_by { |node| segments(node["name"]) }
          # Which row a name such as a[][b] is in depends on its neighbours, so it cannot be addressed.
          branch(named.reject { |path, _| path.empty? || path.include?("") }.to_a)
        end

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
          # One association may have several "Add" buttons, which share a placeholder.
          placeholder = "new-#{@orders.size}"
          @orders[placeholder] = sorted && [sorted, list["data-sortable-start"].to_i]
          template = Nokogiri::HTML5(link["data-html"].gsub(link["data-placeholder"], placeholder))
          list.to_h.slice("data-sortable", "data-sortable-start").each { |name, value| template.root[name] = value }
          controls(template)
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
          placeholders = members.keys & @orders.keys
          drawn = members.except(*placeholders)
          indexed = drawn.keys.all? { |index| index.match?(/\d/) && !index.end_with?("_attributes") }
          listed = placeholders.any? || key.end_with?("_attributes")
          return members unless listed && indexed && members.values.all?(Hash)

          NestedRows.new(drawn.values, members.slice(*placeholders).values, @orders[placeholders.first.to_s])
        end

        #: (String, Array[untyped]) -> Input
        def input(key, nodes)
          enabled = nodes.reject { |node| node.key?("disabled") || @disabled.include?(node) }
          Input.new(key, nodes, enabled:, unseen: nodes.all? { |node| @unseen.include?(node) }, long_lists: @long_lists)
        end
      end
    end
  end
end
