# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The main content of an admin page, as Markdown.
      class PageText
        # @rbs @main: untyped
        # @rbs @secrets: Secrets

        # ActiveAdmin 3's, ActiveAdmin 4's, then a page with its own layout or none.
        MAIN = ["#main_content", "[data-test-page-content]", "main", "body"].freeze

        UNSEEN = <<~CSS.squish
          script, style, template, noscript, svg, iframe, nav, [hidden], .hidden, [style*="display:none"],
          [style*="display: none"], input[type="hidden"], input[type="password"], .dropdown_menu, .table_tools,
          .batch-actions-dropdown, [id$="_sidebar_section"]
        CSS

        #: (String, Secrets) -> void
        def initialize(html, secrets)
          require "nokogiri"
          document = Nokogiri::HTML5(html)
          # The last match, because `render :index` in a custom action puts one whole page inside another.
          @main = MAIN.lazy.filter_map { |selector| document.css(selector).last }.first || document.root
          @secrets = secrets
        end

        #: () -> String
        def to_s
          @main.css(UNSEEN).remove
          remove_secrets
          Markdown.new(@main).to_s
        end

        private

        # The core filters secrets by value, but a page may reformat one, so they also go by name.
        #: () -> void
        def remove_secrets
          named = columns + rows + fields
          secret = @secrets.select(named.flat_map(&:first).uniq)
          named.each { |names, nodes| nodes.each(&:remove) if names.intersect?(secret) }
        end

        #: () -> Array[[Array[String], Array[untyped]]]
        def columns
          @main.css("table").flat_map do |table|
            head, *body = Markdown.cells(table)
            next [] unless head && Markdown.header?(head)

            head.each_with_index.map { |cell, index| [names(cell), [cell, *body.filter_map { |row| row[index] }]] }
          end
        end

        #: () -> Array[[Array[String], Array[untyped]]]
        def rows
          @main.xpath(".//tr[th and td]").map { |row| [names(row, row.at_xpath("th")), [row]] } +
            @main.css("dt").map { |term| [names(term), [term, *term.xpath("following-sibling::dd[1]")]] }
        end

        #: () -> Array[[Array[String], Array[untyped]]]
        def fields = @main.css("input[name], textarea[name], select[name]").map { |field| [[field["name"]], [field]] }

        # The label, and the attribute's name as ActiveAdmin 3 and 4 mark it.
        #: (untyped, ?untyped) -> Array[String]
        def names(node, label = node)
          marked = node.classes.filter_map { |name| name[/\A(?:col|row)-(.+)/, 1] }
          [label.text.squish, *marked, *node["data-column"], *node["data-row"]]
        end
      end
    end
  end
end
