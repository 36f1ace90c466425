# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class DescribeForm < BuiltIn
        # @rbs @action_tool: Admin::ExposedAction?

        # How many of the index's rows are tried, for one that can be edited.
        MOST_TRIED = 100
        NO_FORM = "tool is not an action's tool that takes attributes. For create or update, give resource alone."
        FORM = {
          resource: {}, tool: {}, action: { enum: %w[new edit] }, id: { read_as: :id, hint: "The record to edit" },
          field: { hint: "Only this one, with more choices" }, search: { hint: "With field, words in a choice's label" }
        }.freeze

        declare "Give the fields, choices and values of a resource's form, or of an action tool's attributes.",
                position: 60, params: Params[FORM, :parent]

        #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
        def self.offered?(visit, registration, record = nil)
          record.nil? && [Create, Update].any? do |tool|
            !tool.obstacle(registration) && tool.offered?(visit, registration)
          end
        end

        # Its forms are of no use to a read token, though it may still look.
        #: () -> bool
        def self.for_readers? = false

        private

        #: () -> Result
        def call
          raise Refusal.invalid_arguments(["search needs field."]) if params["search"] && !params["field"]

          params.key?("tool") ? action_form : resource_form
        end

        #: () -> void
        def check_arguments
          problem = "resource or tool is required." unless arguments.refusal || params.slice("resource", "tool").any?
          raise Refusal.invalid_arguments([problem]) if problem && resources.admitted

          super
        end

        #: () -> Admin::Registration
        def registration = params.key?("tool") ? @registration ||= action_tool.registration : super

        # A tool that this user is not offered reads as one that does not exist.
        #: () -> Admin::ExposedAction
        def action_tool
          @action_tool ||= begin
            names = Listing.new(context.agent).names
            found = context.catalog.tool(params.fetch("tool")) if names.include?(params.fetch("tool"))
            found&.form? ? found : raise(no_form(names.select { |name| context.catalog.tool(name)&.form? }))
          end
        end

        #: (Array[String]) -> Refusal
        def no_form(known)
          resources.admitted
          Refusal.invalid_arguments(["#{NO_FORM}#{Core.did_you_mean(params.fetch("tool"), known)}"])
        end

        #: () -> Result
        def action_form
          check_beside_tool
          given = { "id" => params["id"], "parent_id" => parent_id }.compact
          described = ActionFormOpener.new(context, action_tool).open(given) do |form|
            record = form.page.record
            { id: (id_of(record) if record.is_a?(ActiveRecord::Base)), **description(form) }.compact
          end
          result_of({ tool: action_tool.name, **described })
        end

        #: () -> void
        def check_beside_tool
          raise Refusal.invalid_arguments(["action cannot be used with tool."]) if params.key?("action")
          return if !params.key?("resource") || context.catalog.registration(params.fetch("resource")) == registration

          raise Refusal.invalid_arguments(["resource is not that tool's. Leave it out."])
        end

        #: () -> Result
        def resource_form
          id = params["id"]
          action = params.fetch("action", id ? "edit" : "new")
          raise Refusal.invalid_arguments(["id cannot be used with the action new."]) if id && action == "new"

          (action == "new" ? Create : Update).check_available(registration)
          result_of({ action:, **(action == "new" ? describe(collection_opener, "create") : edit_form(id)) })
        end

        #: (Hash[Symbol, untyped]) -> Result
        def result_of(form)
          context.collect_secrets(registration)
          data = { resource: registration.name, **form }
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
