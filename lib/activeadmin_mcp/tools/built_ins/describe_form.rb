# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class DescribeForm < BuiltIn
        # How many of the index's rows are tried, for one that can be edited.
        MOST_TRIED = 100
        FORM = {
          action: { enum: %w[new edit], hint: "By default edit if id is given, and otherwise new" },
          id: { read_as: :id, hint: "The record to edit. Left out, it is the first one that can be edited" },
          field: { hint: "Describe only this field, with more of its choices. A child's is like lines.product_id" },
          search: { hint: "With field, list the choices whose labels have these words" }
        }.freeze

        declare "Describe what create or update accepts for a resource: this user's form, with its fields, " \
                "their types, choices and values, and its nested children.",
                position: 60, params: Params[:resource, FORM, :parent]

        #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
        def self.offered?(visit, registration, record = nil)
          record.nil? && [Create, Update].any? do |tool|
            !tool.obstacle(registration) && tool.offered?(visit, registration)
          end
        end

        private

        #: () -> Result
        def call
          id = params["id"]
          action = params.fetch("action", id ? "edit" : "new")
          raise Refusal.invalid_arguments(["id cannot be used with the action new."]) if id && action == "new"
          raise Refusal.invalid_arguments(["search needs field."]) if params["search"] && !params["field"]

          (action == "new" ? Create : Update).check_available(registration)
          result_of(action, action == "new" ? describe(collection_opener, "create") : edit_form(id))
        end

        #: (String, Hash[Symbol, untyped]) -> Result
        def result_of(action, form)
          context.collect_secrets(registration)
          data = { resource: registration.name, action:, **form }
          Result.new(data, verbatim: data.keys, cut: %w[attributes nested], form: true)
        end

        #: (String?) -> Hash[Symbol, untyped]
        def edit_form(id)
          return record_opener { |opener| describe(opener, "update", id) } if id

          sample = parent_id || Admin::Reading::NestedResource.new(context, registration).sample_parent_id
          opener = Admin::PageOpener.new(context, registration, sample)
          forms = editable_ids(opener).lazy.filter_map { |one| opener.if_offered { describe(opener, "update", one) } }
          forms.first or
            raise Refusal.new(:not_found, "No #{registration.label} that you can edit was found. Give an id.")
        end

        #: (Admin::PageOpener) -> Array[String]
        def editable_ids(opener)
          Admin::Reading::Index.whole(opener) do |index|
            next [] if !index.lists_records? || (registration.needs_parent? && !opener.parent_id)

            controller = Admin::UndispatchedController.build(index.opened.visit, registration, action: "update")
            operation = Admin::Gates::Operation.new(registration, "update")
            rows = index.rows.page(order: [], offset: 0, limit: MOST_TRIED)
            rows.select { |row| operation.offered?(controller, row) }.map(&:to_param)
          end
        end

        #: (Admin::PageOpener, String, ?String?) -> Hash[Symbol, untyped]
        def describe(opener, operation, id = nil)
          Admin::Forms::FormPage.open(opener, operation, id, view: true) do |page|
            form = Admin::Forms::FormReader.new(page.tap(&:authorize)).form
            { id: page.record && id_of(page.record), **description(form) }.compact
          end
        end

        #: (Admin::Forms::Form) -> Hash[Symbol, untyped]
        def description(form)
          field = params["field"] or return Admin::Forms::Description.of(form)

          Admin::Forms::Description.of_field(form, field, params["search"].to_s)
        end
      end
    end
  end
end
