# frozen_string_literal: true

module Parity
  # A drawn form, and what a browser sends for it by the rules of HTML.
  class HtmlForm
    CONTROLS = "input[name], select[name], textarea[name]"
    UNSENT = %w[submit button reset image file].freeze

    attr_reader :node, :files

    def initialize(html)
      @node = Nokogiri::HTML5(html).at_css("form.formtastic[method=post]") or raise "The page has no form"
      @files = {}
    end

    def action = node["action"]

    def controls = node.css(CONTROLS).reject { |control| control["disabled"] || control.ancestors("fieldset[disabled]").any? }

    # The name that the model's fields come under.
    def key = controls.filter_map { |control| control["name"][/\A\w+(?=\[)/] }.first

    def pairs(sent = controls) = sent.flat_map { |control| values(control).map { |value| [control["name"], value] } }

    # What each of the model's fields holds. A date's parts are one field, and so are a group's children.
    def fields = by_field.transform_values { |group| pairs(group).sort }

    def visible_fields = by_field.reject { |_, group| group.all? { |control| control["type"] == "hidden" } }.keys

    def checkboxes = controls.select { |control| control["type"] == "checkbox" }.map { |control| control["name"].scan(/\w+/).last }

    private

    def by_field = controls.group_by { |control| control["name"][/\A#{key}\[(\w+)/, 1] }.except(nil)

    def values(control)
      return chosen(control).map { |option| option["value"] || option.text.squish } if control.name == "select"
      return [control.text.gsub(/\r\n?|\n/, "\r\n")] if control.name == "textarea"

      case control["type"]
      when *UNSENT then []
      when "checkbox", "radio" then control["checked"] ? [control["value"] || "on"] : []
      when "hidden" then [control["value"].to_s]
      else [control["value"].to_s.delete("\r\n")]
      end
    end

    def chosen(select)
      selected = select.css("option[selected]").to_a
      selected = [selected.last || select.at_css("option:not([disabled])")].compact unless select["multiple"]
      selected.reject { |option| option["disabled"] }
    end
  end
end
