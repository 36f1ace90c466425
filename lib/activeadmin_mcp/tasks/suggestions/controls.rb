# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # The links and forms that lead to one action.
      class Controls
        # @rbs @nodes: Array[untyped]
        # @rbs @personal: Array[String]

        MOST_CHOICES = 20
        FIELDS = "select, textarea, input:not([type=hidden]):not([type=submit])"
        CONFIRMS = %w[data-confirm data-turbo-confirm].freeze

        # `personal` are the records' own texts, which must not get into a tool's description.
        #: (Array[untyped], Array[untyped], Array[String]) -> void
        def initialize(nodes, routes, personal)
          @personal = personal
          @nodes = nodes.select do |node|
            path = address(node).sub(%r{\A\w+://[^/]*}, "")[/[^?#]*/]
            routes.any? { |route| route.verb.casecmp?(verb(node)) && route.path.match(path) }
          end
        end

        #: () -> bool
        def form? = @nodes.any? { |node| node.name == "form" }

        #: () -> Array[String]
        def labels
          # A form with fields has a button such as "Save".
          buttons = @nodes.reject { |node| node.at_css(FIELDS) }.filter_map { |node| button(node) }
          general(buttons.map { |one| one.text.presence || one["value"] || one["title"] })
        end

        #: () -> String?
        def confirmation
          general(@nodes.flat_map do |node|
            [node, button(node)].compact.product(CONFIRMS).map do |one, name|
              one[name]
            end
          end).first
        end

        # The values that the pages offer for a param, by its path. Ids are data, and no fixed list.
        #: () -> Hash[Array[String], Array[String]]
        def choices
          pairs = @nodes.flat_map { |node| offered(node) }
          all = pairs.group_by(&:first).transform_values { |own| own.map(&:last).uniq }
          all.select { |name, values| values.size <= MOST_CHOICES && fixed?(name, values) }.except(*typed)
             .transform_keys { |name| name.scan(/[^\[\]]+/) } #: untyped
        end

        # The paths of its file inputs.
        #: () -> Array[untyped]
        def files = inputs("input[type=file][name]").map { |input| input["name"].scan(/[^\[\]]+/) }

        private

        #: (untyped) -> String
        def address(node) = node["href"] || node["action"]

        #: (untyped) -> String
        def verb(node)
          hidden = node.at_css("input[name=_method]")&.[]("value")
          node["data-method"] || node["data-turbo-method"] || hidden || node["method"] || "get"
        end

        #: (untyped) -> untyped
        def button(node) = node.name == "a" ? node : node.at_css("button, input[type=submit]")

        #: (String) -> Array[untyped]
        def inputs(selector) = @nodes.flat_map { |node| node.css(selector).to_a }

        #: () -> Array[String]
        def typed
          inputs("textarea[name], input[name]:not([type=hidden]):not([type=radio]):not([type=submit])").pluck("name")
        end

        #: (untyped) -> Array[[String, String]]
        def offered(node)
          fixed = node.css("input[type=hidden], input[type=radio], [type=submit]").map do |input|
            [input["name"], input["value"]]
          end
          listed = node.css("select[name]:not([multiple]) option").map do |one|
            [one.ancestors("select").first["name"], one["value"] || one.text]
          end
          (URI.decode_www_form(address(node)[/\?([^#]*)/, 1].to_s) + fixed + listed).select do |pair|
            pair.all?(&:present?)
          end
        end

        #: (String, Array[String]) -> bool
        def fixed?(name, values) = !name.match?(/(?:\b|_)ids?\b|\[\]/) && values.all?(/\A[[:alpha:]][\w -]*\z/)

        #: (Array[String?]) -> Array[String]
        def general(texts)
          texts.compact.map(&:squish).compact_blank.uniq.reject do |text|
            text.match?(/\d/) || @personal.any? do |own|
              personal?(text, own)
            end
          end
        end

        # A status, such as "open", is a word of many labels.
        #: (String, String) -> bool
        def personal?(text, own) = text.include?(own) && !own.match?(/\A[a-z_]+\z/)
      end
    end
  end
end
