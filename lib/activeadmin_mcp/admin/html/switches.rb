# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Controls that show a yes or a no without any words: checkboxes, and the empty elements that a
      # stylesheet draws as switches.
      module Switches
        CANDIDATES = 'input[type="checkbox"], [aria-checked], [aria-pressed], [class*="switch"], [class*="toggle"]'
        STATE = %w[aria-checked aria-pressed data-value data-checked].freeze

        # Whether each is on.
        #: (untyped) -> Array[bool]
        def self.states(root) = all(root).map(&:last)

        #: (untyped) -> void
        def self.as_checkboxes(root)
          all(root).each { |node, on| node.replace(%(<input type="checkbox"#{" checked" if on}>)) }
        end

        # Only the innermost, since a switch is often a wrapper round a checkbox.
        #: (untyped) -> Array[[untyped, bool]]
        def self.all(root)
          found = root.css(CANDIDATES).select { |node| node.text.blank? && !state(node).nil? }
          wrappers = found.flat_map { |node| node.ancestors.to_a }
          (found - wrappers).map { |node| [node, state(node) == true] }
        end

        # Nil for what is no switch, such as a menu's toggle.
        #: (untyped) -> bool?
        def self.state(node)
          return node.key?("checked") if node.name == "input" && node["type"] == "checkbox"

          stated = (STATE.map { |name| node[name] } & %w[true false]).first
          return stated == "true" if stated

          scripted = node.keys.any? { |name| name.start_with?("data-") }
          node.classes.intersect?(%w[on checked active]) if scripted && node["class"].to_s.match?(/\bswitch\b/)
        end

        private_class_method :all, :state
      end
    end
  end
end
