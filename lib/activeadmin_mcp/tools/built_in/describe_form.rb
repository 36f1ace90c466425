# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class DescribeForm < BuiltIn
        # How many of the index's rows are tried, for one that can be edited.
        MOST_TRIED = 100

        DESCRIPTION = "Describe what create or update accepts for a resource: this user's form, with its fields, " \
                      "their types, choices and values, and its nested children."
        PARAMS = {
          **RESOURCE,
          action: { enum: %w[new edit], hint: "By default edit if id is given, and otherwise new" },
          id: { hint: "The record to edit. Left out, it is the first one that can be edited" },
          field: { hint: "Describe only this field, with more of its choices. A child's is like lines.product_id" },
          search: { hint: "With field, list the choices whose labels have these words" },
          **PARENT
        }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          id = @arguments["id"]
          action = @arguments.fetch("action", id ? "edit" : "new")
          raise Refusal.invalid_arguments(["id cannot be used with the action new."]) if id && action == "new"

          raise Refusal.invalid_arguments(["search needs field."]) if @arguments["search"] && !@arguments["field"]

          check_available(action == "new" ? Create : Update)
          form = action == "new" ? describe(collection_tour, "create") : edit_form(id)
          @reader.teach(@reader.secrets(registration))
          { result: { resource: registration.name, action:, **form } }
        end

        #: (String?) -> Hash[Symbol, untyped]
        def edit_form(id)
          return record_tour { |tour| describe(tour, "update", id) } if id

          sample = parent_id || Admin::Reading::Nesting.new(@reader, registration).sample_parent_id
          tour = Admin::Reading::Tour.new(@reader, registration, sample)
          found = editable_ids(tour).lazy.filter_map { |one| tour.if_offered { describe(tour, "update", one) } }.first
          found or raise Refusal.new(:not_found, "No #{registration.label} that you can edit was found. Give an id.")
        end

        #: (Admin::Reading::Tour) -> Array[String]
        def editable_ids(tour)
          Admin::Reading::Index.whole(tour) do |index|
            next [] if !index.lists_records? || (registration.needs_parent? && !tour.parent_id)

            controller = Admin::StandIn.build(index.stop.visit, registration, action: "update")
            operation = Admin::Writing::Operation.new(registration, "update")
            rows = index.rows.page(order: [], offset: 0, limit: MOST_TRIED)
            rows.select { |row| operation.offered?(controller, row) }.map(&:to_param)
          end
        end

        #: (Admin::Reading::Tour, String, ?String?) -> Hash[Symbol, untyped]
        def describe(tour, operation, id = nil)
          Admin::Forms::Page.open(tour, operation, id, view: true) do |page|
            form = Admin::Forms::Reader.new(page.tap(&:authorize)).form
            { id: page.record && id_of(page.record), **description(form) }.compact
          end
        end

        #: (Admin::Forms::Form) -> Hash[Symbol, untyped]
        def description(form)
          field = @arguments["field"] or return Admin::Forms::Description.of(form)
          Admin::Forms::Description.of_field(form, field, @arguments["search"].to_s)
        end
      end
    end
  end
end
