# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # The tabs, headers and filters in an index page's HTML.
      class IndexControls
        # @rbs @page: untyped

        CONTROLS = "input[name^='q[']:not([type=hidden]), select[name^='q[']"
        WRAPPERS = ".filter_form_field, .filters-form-field"

        #: (untyped) -> void
        def initialize(page)
          @page = page
        end

        #: () -> Array[String]
        def tabs = linked(".scopes a, .index-button-group a", "scope")

        # The key that each sorts by.
        #: () -> Array[String]
        def headers = linked("th a", "order").map { |order| order.sub(/_(?:asc|desc)\z/, "") }.uniq

        # For each filter, the values that each of its keys offers, which are none for one that is typed.
        #: () -> Array[Hash[String, Array[String]]]
        def filters
          by_filter = @page.css(CONTROLS).group_by { |control| control.ancestors(WRAPPERS).first || control }
          by_filter.map do |wrapper, controls|
            typed = wrapper.css("select:not([name^='q[']) option").to_h { |option| [option["value"], []] }
            by_key = controls.group_by { |control| control["name"][/\[([^\]]+)/, 1] }
            typed.merge(by_key.transform_values { |own| offered(own) })
          end
        end

        private

        #: (Array[untyped]) -> Array[String]
        def offered(controls)
          picked = controls.select do |control|
            control.name == "select" || %w[checkbox radio].include?(control["type"])
          end
          Admin::Html::Choices.drawn_in(picked, failed: false).options.pluck(:value)
        end

        #: (String, String) -> Array[String]
        def linked(links, param)
          @page.css(links).filter_map do |link|
            Rack::Utils.parse_nested_query(link["href"].to_s[/\?(.*)/, 1])[param]
          end.uniq
        end
      end
    end
  end
end
