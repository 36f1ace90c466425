# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class PlanChanges < PlanTool
        ITEMS = {
          tool: { required: true, hint: "create, update, destroy, add_comment, or an action's tool that takes an id" },
          arguments: { type: :object, read_as: :attributes,
                       hint: "Those of that tool which every item shares, such as resource and attributes" },
          ids: { type: :array, read_as: :id, hint: "One item for each" },
          q: { type: :object, hint: "One item for each record that query would give" },
          scope: { hint: "As in query" },
          rows: { type: :array, items: :object, read_as: :attributes,
                  hint: "Each item's own arguments, such as {\"id\": 4, \"attributes\": {…}}" },
          file: { type: :file, hint: "CSV or XLSX: a row for each create, or update by id" },
          columns: { type: :object, read_as: :attributes, hint: "{header: field, or null to skip}" }
        }.freeze

        declare "Plan many calls of one writing tool, given ids, q and scope, rows or a file. " \
                "It checks each and runs none. Read its problems, then call apply_plan.",
                position: 110, writes: true, params: ITEMS

        private

        #: () -> Answer
        def perform
          return import if params["file"].present?

          request, (name, items) = agent.inside do |context|
            Plans::Request.new(context, params).then { |given| [given, given.items] }
          end
          plan = Plans::Builder.create(agent, name) { |builder| items.each { |item| builder.add(name, item) } }
          scope, note = request.circumstances.values_at(:scope, :note)
          report(checked(plan)).merge(scope:, filter_note: note)
        end

        #: () -> Answer
        def import
          items = Imports::Items.new(agent, params)
          report(checked(items.create_plan)).merge(**items.remarks)
        end
      end
    end
  end
end
