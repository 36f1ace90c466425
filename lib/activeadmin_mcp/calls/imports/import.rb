# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Imports
      # The rows of a spreadsheet, as the arguments of `create` or `update`.
      class Import
        # @rbs @columns: Hash[String, String?]
        # @rbs @file: Spreadsheet
        # @rbs @opener: Admin::PageOpener
        # @rbs @shared: String
        # @rbs @stored: Admin::Reading::ExportedValues

        # How many of the file's records are tried, for one whose form opens.
        MOST_TRIED = 100
        COLUMNS = "columns must give each header a field's name, or null to skip it."

        # `shared` and `columns` are JSON text.
        #: (Admin::PageOpener, Spreadsheet, shared: String, columns: String) -> void
        def initialize(opener, file, shared:, columns:)
          @opener = opener
          @file = file
          @shared = shared
          @columns = JSON.parse(columns, max_nesting: false).transform_values(&:presence)
          raise Refusal.invalid_arguments([COLUMNS]) unless @columns.values.compact.all?(String)

          @stored = Admin::Reading::ExportedValues.new(opener)
        end

        # Its `rows`, each with `line`, `id`, `arguments` and any `problem`, and its `notes`.
        #: (String) -> Hash[String, untyped]
        def read(tool)
          Deadline.enforce do
            @opener.context.agent.probe do
              request = { columns: @columns, shared: shared_names, readable: @stored.columns, months: }
              sheet, wanted, options = tool == "update" ? with_edit_form({ **request, key: }) : with_new_form(request)
              sheet.rows(options:, exports: @stored.of(wanted.fetch("ids"), wanted.fetch("names")))
            end
          end
        end

        private

        #: () -> Admin::Registration
        def registration = @opener.registration

        #: () -> Array[String]
        def shared_names
          merged = Core.plan_items(shared: @shared, ids: [], rows: ['{"attributes":{}}'], most: nil)
          item = merged.fetch("items") { raise Refusal.of_arguments(merged["code"], merged["details"]) }.first
          JSON.parse(item, max_nesting: false).fetch("attributes").keys
        end

        #: () -> Array[String]
        def months
          lists = %w[month_names abbr_month_names].map { |name| Array(I18n.t("date.#{name}", default: [])).compact }
          lists.select { |names| names.size == 12 }.flatten
        end

        #: () -> Array[Hash[Symbol, untyped]]
        def key
          model = registration.model
          names = Array(model.primary_key) #: Array[String]
          names.map do |name|
            # A key that is also a foreign key has its association's label, under which a cell is a name.
            labels = [(model.human_attribute_name(name) unless name.end_with?("_id")), ("id" if names.one?)].compact
            { name:, labels:, family: Records::Attribute.new(model, name).family }
          end
        end

        #: (Hash[Symbol, untyped]) -> untyped
        def with_new_form(request)
          if registration.needs_parent? && !@opener.parent_id
            problem = "arguments.parent_id is required: give the #{registration.parent_name}'s id."
            raise Refusal.invalid_arguments([problem])
          end

          with_form(@opener, nil, request)
        end

        # The form is that of the file's first record that has one. Each row is then checked against its own.
        #: (Hash[Symbol, untyped]) -> untyped
        def with_edit_form(request)
          _, wanted = @file.open({ **request, fields: [], only_ids: true })
          ids = wanted.fetch("ids").first(MOST_TRIED)
          ids.lazy.filter_map { |id| with_form_of(id, request) }.first || without_edit_form(request)
        end

        #: (String, Hash[Symbol, untyped]) -> untyped
        def with_form_of(given, request)
          opened = false
          id = Admin::Ids::Resolver.new(@opener.context, registration).resolve({ "id" => given }).fetch("id")
          Admin::PageOpener.to_record(@opener.context, registration, id, @opener.parent_id) do |opener|
            with_form(opener, id, request) { opened = true }
          end
        rescue Refusal => e
          raise if opened || e.code == "timeout"
        end

        # Each row will then have a problem of its own.
        #: (Hash[Symbol, untyped]) -> untyped
        def without_edit_form(request)
          opened = false
          with_form(@opener, nil, request) { opened = true }
        rescue Refusal => e
          raise if opened || e.code == "timeout"

          raise Refusal.new(:not_found, "None of the file's first #{MOST_TRIED} ids is that of a " \
                                        "#{registration.label} that you can edit. Nothing was run.")
        end

        # It yields once the form has opened.
        #: (Admin::PageOpener, String?, Hash[Symbol, untyped]) ?{ () -> void } -> untyped
        def with_form(opener, id, request)
          Admin::Forms::FormPage.open(opener, id ? "update" : "create", id) do |page|
            form = Admin::Forms::FormReader.new(page.tap(&:authorize)).form
            yield if block_given?
            fields = Admin::Forms::SheetFields.new(form)
            shown = Admin::Writing::ReadBack.shown_with(form).keys if id
            readable = request.fetch(:readable) | @stored.describe(shown.to_a)
            sheet, wanted = @file.open({ **request, readable:, fields: fields.to_core })
            [sheet, wanted, fields.look_up(wanted.fetch("labels"))]
          end
        end
      end
    end
  end
end
