# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The main content of an admin page, as Markdown.
      class PageText
        # @rbs @main: untyped
        # @rbs @secrets: Secrets?

        # ActiveAdmin 3's, ActiveAdmin 4's, then a page with its own layout or none.
        MAIN = ["#main_content", "[data-test-page-content]", "main", "body"].freeze

        UNSEEN = <<~CSS.squish
          script, style, template, noscript, svg, iframe, nav, [hidden], .hidden, [style*="display:none"],
          [style*="display: none"], input[type="hidden"], input[type="password"], .dropdown_menu, .table_tools,
          .batch-actions-dropdown
        CSS
        BUTTONS = <<~CSS.squish
          button:not([role="switch"]), input[type="submit"], input[type="button"], [role="button"], a.button, a.btn,
          a.member_link, a[data-method], a[data-turbo-method], .table_actions, .data-table-resource-actions
        CSS
        SIDEBARS = '[id$="_sidebar_section"]'

        # The words in a cell or a label. The block gives the secrets, which only a table or a list needs.
        #: (String) { () -> Secrets? } -> String
        def self.of_markup(html)
          return CGI.unescapeHTML(html.to_str).squish unless html.include?("<")

          new(html, yield).words
        end

        # The words in a cell, without its buttons. Nil if it has nothing else.
        #: (String) { () -> untyped } -> String?
        def self.of_cell(html, &secrets)
          return of_markup(html, &secrets) unless html.match?(/<(?:a|button|input)\b|role=/)

          cell = new(html, yield)
          buttons = cell.remove_buttons
          cell.words.then { |text| text unless buttons.any? && !text.match?(/[[:alnum:]]/) }
        end

        # A flash as data, with any HTML in it as Markdown.
        #: (untyped, Secrets?) -> untyped
        def self.of_flash(value, secrets)
          case value
          when ActiveSupport::SafeBuffer then new(value.to_str, secrets).to_s
          when Hash then value.transform_values { |item| of_flash(item, secrets) }
          when Array then value.map { |item| of_flash(item, secrets) }
          else value.as_json
          end
        end

        #: (String, Secrets?) -> void
        def initialize(html, secrets)
          require "nokogiri"
          document = Nokogiri::HTML5(html)
          # The last match, because `render :index` in a custom action puts one whole page inside another.
          @main = MAIN.lazy.filter_map { |selector| document.css(selector).last }.first || document.root
          @secrets = secrets
        end

        #: () -> String
        def to_s
          @main.css(SIDEBARS).remove
          with_sidebars
        end

        #: () -> String
        def with_sidebars
          @main.css(UNSEEN).remove
          remove_secrets
          Switches.as_checkboxes(@main)
          Markdown.new(@main).to_s
        end

        #: () -> untyped
        def remove_buttons = @main.css(BUTTONS).remove

        # Plain text, unless only Markdown can keep its structure.
        #: () -> String
        def words
          return to_s if @main.at_css("table, ul, ol, dl, select")

          @main.css(UNSEEN).remove
          @main.css("br, p, div, h1, h2, h3, h4").each { |node| node.before(" ").after(" ") }
          @main.text.squish.presence || Switches.states(@main).map { |on| on ? "Yes" : "No" }.join(", ")
        end

        private

        # The core filters secrets by value, but a page may reformat one, so they also go by name.
        #: () -> void
        def remove_secrets
          named = columns + rows + fields
          secret = @secrets&.rule&.select(named.flat_map(&:first).uniq).to_a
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
