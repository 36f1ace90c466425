# frozen_string_literal: true

module Parity
  # Enters an edit into a form, as a person would. Where a widget's script would add an option, a hidden input or a
  # child's row, so does this.
  class Typist
    def initialize(form)
      @form = form
      @added = 1000
    end

    def enter(attributes, prefix = @form.key)
      attributes.each do |field, value|
        name = "#{prefix}[#{field}]"
        if field.end_with?("_attributes") && value.is_a?(Array) then value.each { |child| enter_child(name, child) }
        elsif value.is_a?(Hash) then enter_object(name, value)
        elsif named("#{prefix}[#{field}(1i)]").any? then enter_time("#{prefix}[#{field}", value)
        else set(name, value)
        end
      end
    end

    private

    def named(*names) = @form.controls.select { |control| names.include?(control["name"]) }

    def enter_object(name, value)
      return attach(name, value) if value.key?("base64")
      return enter(value, name) if named("#{name}[]").empty?

      held = @form.pairs(named("#{name}[]")).map(&:last).compact_blank
      set(name, (held | value["add"].to_a.map(&:to_s)) - value["remove"].to_a.map(&:to_s))
    end

    def attach(name, file)
      content = StringIO.new(file["base64"].unpack1("m"))
      @form.files[name] = Rack::Test::UploadedFile.new(content, file["content_type"], original_filename: file["filename"])
    end

    def enter_child(name, child)
      enter(child.except("id"), child["id"] ? saved_row(name, child["id"]) : new_row(name))
    end

    def saved_row(name, id)
      ids = @form.controls.select { |control| control["name"].match?(/\A#{Regexp.escape(name)}\[\d+\]\[id\]\z/) }
      ids.find { |control| control["value"] == id.to_s }["name"].delete_suffix("[id]")
    end

    def new_row(name)
      link = @form.node.css("a[data-html]").find { |one| one["data-html"].include?("#{name}[#{one["data-placeholder"]}]") }
      link.add_previous_sibling(link["data-html"].gsub(link["data-placeholder"], (@added += 1).to_s))
      "#{name}[#{@added}]"
    end

    def enter_time(stem, text)
      parts = text ? Time.zone.parse(text).to_a.first(6).reverse : []
      (1..6).each do |position|
        named("#{stem}(#{position}i)]").each do |select|
          pick(select.css("option"), "selected") { |value| value.presence&.to_i == parts[position - 1] }
        end
      end
    end

    def set(name, value)
      hidden, shown = named(name, "#{name}[]").partition { |control| control["type"] == "hidden" }
      texts = (value.is_a?(Array) ? value : [value]).map(&:to_s)
      raise "The form has no #{name}" if (hidden + shown).empty?

      shown.any? ? set_shown(shown, value, texts) : set_hidden(hidden, texts)
    end

    def set_shown(shown, value, texts)
      control = shown.first
      case control["type"] || control.name
      when "select" then choose(control, texts)
      when "checkbox", "radio" then pick(shown, "checked") { |one| value == true || texts.include?(one) }
      when "textarea" then control.content = value.to_s
      else control["value"] = value.to_s
      end
    end

    def set_hidden(controls, texts)
      return controls.last["value"] = texts.join(",") unless controls.first["name"].end_with?("[]")

      blank, *items = controls
      items.each(&:remove)
      texts.reverse_each { |text| blank.add_next_sibling(blank.dup.tap { |copy| copy["value"] = text }) }
    end

    def choose(select, texts)
      (texts - select.css("option").pluck("value")).each do |text|
        raise "#{select["name"]} does not offer #{text.inspect}" unless select["data-url"] || select["data-ajax-url"]

        select.add_child(select.document.create_element("option", value: text))
      end
      pick(select.css("option"), "selected") { |one| texts.include?(one) }
    end

    def pick(nodes, mark) = nodes.each { |node| yield(node["value"]) ? node[mark] = mark : node.remove_attribute(mark) }
  end
end
