# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Writes an HTML node as compact Markdown, with forms as their labels and values.
      class Markdown
        # @rbs @root: untyped

        BLOCKS = %w[p div section article header footer aside form fieldset legend blockquote dl dt dd caption
                    figure details summary ul ol hr].freeze
        # Stands for a space that must survive tidying. An HTML parser never lets a NUL through.
        KEPT_SPACE = "\0"

        # A record's text must not turn into a link, a heading, a cell or markup.
        #: (String) -> String
        def self.escape(text) = text.gsub(/[[:space:]]+/, " ").gsub(/[\\`*\[<|]|(?<!\S)#(?=#* )/) { |mark| "\\#{mark}" }

        #: (untyped) -> Array[Array[untyped]]
        def self.cells(table) = table.xpath("tr | */tr").map { |row| row.xpath("th | td").to_a }.reject(&:empty?)

        #: (Array[untyped]?) -> boolish
        def self.header?(row) = row&.all? { |cell| cell.name == "th" }

        #: (untyped) -> void
        def initialize(root)
          @root = root
        end

        #: () -> String
        def to_s = tidy(inside(@root)).tr(KEPT_SPACE, " ")

        private

        #: (String) -> String
        def tidy(text) = text.squeeze(" ").gsub(/ ?\n ?/, "\n").gsub(/\n{3,}/, "\n\n").gsub(/\A[ \n]+|[ \n]+\z/, "")

        #: (untyped) -> String
        def inside(node) = node.children.map { |child| write(child) }.join

        #: (untyped) -> String
        def line(node) = inside(node).squish

        #: (untyped) -> String
        def write(node)
          return Markdown.escape(node.text) if node.text?
          return "" unless node.element?

          block(node) || inline(node)
        end

        #: (untyped) -> String?
        def block(node)
          case node.name
          when /\Ah[1-6]\z/ then "\n\n#{"#" * node.name[1].to_i} #{line(node)}\n\n"
          when "table" then "\n\n#{table(node)}\n\n"
          when "pre" then "\n\n#{node.text.gsub(/^/, "    ").tr(" ", KEPT_SPACE)}\n\n"
          when "li" then item(node)
          when *BLOCKS then "\n\n#{inside(node)}\n\n"
          end
        end

        #: (untyped) -> String
        def inline(node)
          case node.name
          when "br" then "\n"
          when "a" then link(node)
          when "img" then Markdown.escape(node["alt"].to_s)
          when "input" then " #{input(node)} "
          when "select" then " #{select(node)} "
          when "label", "button", "textarea" then " #{inside(node)} "
          else inside(node)
          end
        end

        #: (untyped) -> String
        def item(node)
          text = tidy(inside(node)).squeeze("\n").gsub("\n", "\n#{KEPT_SPACE * 2}")
          text.empty? ? "" : "\n- #{text}"
        end

        #: (untyped) -> String
        def link(node)
          text = line(node)
          target = node["href"].to_s
          return text if text.empty? || !target.match?(%r{\A(/|https?://)})

          "[#{text}](#{target.gsub(/[\s()<>|]/) { |mark| format("%%%02X", mark.ord) }})"
        end

        #: (untyped) -> String
        def input(node)
          return node["checked"] ? "[x]" : "[ ]" if %w[checkbox radio].include?(node["type"])

          Markdown.escape(node["value"].to_s)
        end

        #: (untyped) -> String
        def select(node)
          labels = ->(selector) { node.css(selector).map { |option| line(option) }.reject(&:empty?).join(", ") }
          "#{labels.call("option[selected]")} (choices: #{labels.call("option")})"
        end

        #: (untyped) -> String
        def table(node)
          rows = Markdown.cells(node)
          return "" if rows.empty?

          width = rows.map(&:size).max.to_i
          lines = rows.map { |row| row.map { |cell| line(cell) } }
          # Markdown needs a header row, and an attributes table has none.
          head = Markdown.header?(rows.first) ? lines.shift.to_a : []
          body = [head.fill("", head.size...width), ["---"] * width, *lines].map { |cells| "| #{cells.join(" | ")} |" }
          [*node.xpath("caption").map { |caption| "#{line(caption)}\n" }, *body].join("\n")
        end
      end
    end
  end
end
