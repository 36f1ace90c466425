# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The controls that share one name, such as a checkbox and its hidden twin, or the parts of a date.
      class Input
        # @rbs @controls: Array[untyped]
        # @rbs @enabled: Array[untyped]
        # @rbs @kind: Symbol?
        # @rbs @label: InputLabel?
        # @rbs @long_lists: Array[UndrawnChoices]
        # @rbs @multiple: bool
        # @rbs @nodes: Array[untyped]
        # @rbs @choices: untyped
        # @rbs @parts: Array[Integer]?
        # @rbs @rendered: Hash[String, untyped]?
        # @rbs @types: Array[String]
        # @rbs @unseen: bool
        # @rbs @widget: Widget?

        PART = /\((\d)i\)\z/
        ISO_DATE = /\A(?:\d{4}-\d\d-\d\d)?\z/
        FAMILIES = { "number" => :number, "range" => :number, "date" => :date, "datetime-local" => :datetime,
                     "time" => :time }.freeze

        # Its name among its siblings.
        attr_reader :key #: String

        # What a browser sends for one control. It ends lines with CRLF.
        #: (untyped) -> Array[String]
        def self.sent_by(node)
          case node.name == "input" ? node["type"]&.downcase : node.name
          when "select" then Choices.selected(node)
          when "textarea" then [node.text.gsub(/\r?\n/, "\r\n")]
          when "checkbox", "radio" then node.key?("checked") ? [node["value"] || "on"] : []
          when "file", *FormMarkup::BUTTONS then []
          else [node["value"].to_s]
          end
        end

        # `enabled` are those of the `nodes` that a browser would submit.
        #: (String, Array[untyped], enabled: Array[untyped], unseen: bool, long_lists: Array[UndrawnChoices]) -> void
        def initialize(key, nodes, enabled:, unseen:, long_lists:)
          @key = key
          @long_lists = long_lists
          @nodes = nodes
          @enabled = enabled
          @unseen = unseen
          @types = nodes.map { |node| node.name == "input" ? node["type"]&.downcase || "text" : node.name }
          @controls = nodes.reject.with_index { |_, index| @types[index] == "hidden" }
          @multiple = nodes.last["name"].end_with?("[]")
        end

        #: () -> Symbol
        def kind
          @kind ||= if @controls.empty? then widget.kind_behind_hidden_input
                    elsif parts.any? then :parts
                    elsif type == "file" then :file
                    elsif type == "checkbox" && !multiple? then :checkbox
                    else %w[select radio checkbox].include?(type) ? :choice : :text
                    end
        end

        #: () -> bool
        def multiple? = @multiple

        #: () -> bool
        def password? = type == "password"

        #: () -> bool
        def hidden? = kind == :hidden || @unseen

        # Why a person could not change it.
        #: () -> String?
        def lock
          return "is hidden in this form." if hidden?

          usable = (@controls.presence || @nodes) & @enabled
          "is disabled in this form." if usable.all? { |node| node.key?("readonly") }
        end

        #: () -> Symbol
        def family
          return parts.include?(4) ? clock_family : :date if kind == :parts

          FAMILIES.fetch(type) { main.classes.include?("datepicker") && ISO_DATE.match?(value.to_s) ? :date : :text }
        end

        #: () -> Integer?
        def most_characters = (main["maxlength"]&.to_i if kind == :text)

        # Such as "number" or "textarea".
        #: () -> String
        def type = @types.find { |one| one != "hidden" } || "hidden"

        # An attribute of its control, such as "min".
        #: (String) -> String?
        def setting(name) = main[name]

        # The numbers of its date parts.
        #: () -> Array[Integer]
        def parts = @parts ||= @nodes.filter_map { |node| part(node) }

        # The params that a browser would send for it, untouched.
        #: () -> Hash[String, untyped]
        def rendered = @rendered ||= params_of(@enabled)

        # What it shows, even if it is disabled.
        #: () -> untyped
        def value
          shown = @enabled.size == @nodes.size ? rendered : params_of(@nodes)
          return DateParts.from_parts(shown.transform_keys { |name| name[PART, 1].to_i }, family) if kind == :parts

          multiple? ? shown[key].to_a.compact_blank : shown[key]
        end

        # What a checkbox sends when ticked, and when not.
        #: () -> [String, String?]
        def states = [main["value"] || "on", twins.last]

        # The values of the hidden inputs that are sent whatever is picked.
        #: () -> Array[String]
        def twins
          values = (@enabled - @controls).map { |node| node["value"].to_s }
          @controls.empty? && kind == :text ? values & [""] : values
        end

        # False where a select falls back on its first option, or no button is checked.
        #: () -> bool
        def picked?
          marks = @controls.map { |node| node.key?("checked") || !node.at_xpath(".//@selected").nil? }
          kind == :parts ? marks.all? : marks.any?
        end

        # The options that it draws.
        #: () -> untyped
        def choices = @choices ||= widget.long_list(@long_lists) || Choices.drawn_in(@controls, failed: widget.failed?)

        #: () -> bool
        def clearable? = kind == :file ? multiple? && twins.any? : kind != :checkbox

        #: () -> InputLabel
        def label = @label ||= InputLabel.new(main)

        #: () -> Widget
        def widget = @widget ||= Widget.new(key, @controls.presence || @nodes.last(1), label)

        private

        #: () -> untyped
        def main = @controls.first || @nodes.last

        #: (untyped) -> Integer?
        def part(node) = node["name"].delete_suffix("]")[PART, 1]&.to_i

        #: () -> Symbol
        def clock_family = @controls.any? { |node| part(node).to_i < 4 } ? :datetime : :time

        #: (Array[untyped]) -> Hash[String, untyped]
        def params_of(nodes)
          nodes.each_with_object({}) do |node, params|
            name = (part(node) if parts.any?)&.then { |number| "#{key}(#{number}i)" } || key
            Input.sent_by(node).each { |text| multiple? ? (params[name] ||= []) << text : params[name] = text }
          end
        end
      end
    end
  end
end
