# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # Compares `show` with a record's page, and `describe_form` with both forms.
      class RecordCheck
        # @rbs @check: ResourceCheck
        # @rbs @record: untyped

        # There is no `record` where the index is empty.
        #: (ResourceCheck, untyped) -> void
        def initialize(check, record)
          @check = check
          @record = record if record&.id
        end

        #: () -> void
        def run
          show if @record && @check.opener.has?("show")
          form("new", Tools::BuiltIns::Create)
          form("edit", Tools::BuiltIns::Update) if @record
        end

        private

        #: () -> Admin::Registration
        def registration = @check.registration

        #: () -> String
        def id = "key:#{Admin::Ids::Key.text(@record.id)}"

        #: () -> void
        def show
          page = @check.in_browser("show") { |browser| browser.page("show", @record.to_param) } or return
          result = @check.call("show", id:, text: true)
          return @check.count(:records, @check.refused("show", result)) if result.key?(:code)

          rows = own_rows(page)
          note_texts(rows.keys - result[:record].keys, result)
          @check.count(:records, rows.slice(*result[:record].keys).map do |name, row|
            same?(name, row, result[:record])
          end.all?)
        end

        # The rows of its first attributes table that are named after a column.
        #: (untyped) -> Hash[String, untyped]
        def own_rows(page)
          tables = page.css(".attributes_table, .attributes-table")
          table = tables.find { |one| one["id"].to_s.end_with?("_#{@record.id}") } or return {}
          rows = table.css("tr").index_by { |row| row["data-row"] || row["class"].to_s[/\brow-(\w+)/, 1] }
          rows.slice(*registration.model.column_names)
        end

        #: (Array[String], Hash[Symbol, untyped]) -> void
        def note_texts(names, result)
          plain = names - @check.opener.context.rule(registration).withheld
          return if plain.empty? || !result[:record].keys.intersect?(%w[display _display])

          @check.add(:text, plain.join(", "), "mcp reveal: %i[#{plain.join(" ")}]")
        end

        # A text must be what the page shows, unless the page draws that row in a way of its own.
        #: (String, untyped, Hash[String, untyped]) -> bool
        def same?(name, row, record)
          value = record[name]
          return true unless value.is_a?(String) && Records::Attribute.new(registration.model, name).family == :text

          cell = row.at_css("td")
          return true if cell.element_children.any? || [value.squish, ""].include?(cell.text.squish)
          return true if record.values_at("display", "_display").grep(Hash).any? do |texts|
            texts.key?(row.at_css("th").text.squish)
          end

          @check.add(:wrong, "show: #{name} is not what the page shows")
          false
        end

        #: (String, untyped) -> void
        def form(action, tool)
          return if !@check.opener.has?(action) || tool.obstacle(registration)

          param = @record.to_param if action == "edit"
          page = @check.in_browser(action) { |browser| browser.page(action, param) } or return
          result = @check.call("describe_form", action:, id: param && id)
          names = fields_in(page)
          missing = names - described(result)
          names.each { |name| @check.count(:fields, missing.exclude?(name)) }
          result.key?(:code) ? @check.refused("the #{action} form", result) : missing.each { |name| note_field(name) }
        end

        #: (Hash[Symbol, untyped]) -> Array[String]
        def described(result)
          result[:attributes].to_a.pluck(:name) + result[:nested].to_a.flat_map { |one| one.values_at(:name, :param) }
        end

        #: (untyped) -> Array[String]
        def fields_in(page)
          pattern = /\A#{Regexp.escape(registration.config.param_key)}\[([^\](]+)/
          controls = page.css("input:not([type=hidden]), select, textarea").reject { |one| one.key?("disabled") }
          controls.filter_map { |control| control["name"].to_s[pattern, 1] }.uniq
        end

        #: (String) -> void
        def note_field(name)
          if credential?(name)
            @check.add(:form, "#{name} is an admin user's credential", "mcp writable: %i[#{name}]")
          else
            @check.add(:form, "#{name} is not permitted, is read-only, or has no way to be stored")
          end
        end

        # Any other secret can be written as it is, so `writable:` would not open it.
        #: (String) -> bool
        def credential?(name)
          model = registration.model
          return false unless Admin::Forms::Credentials.held_by?(model)

          @check.opener.context.rule(registration).secret?(model, [name]) ||
            Admin::Forms::Credentials.among(model, [name]).any?
        end
      end
    end
  end
end
