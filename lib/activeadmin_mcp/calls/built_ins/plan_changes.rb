# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class PlanChanges < PlanTool
        ITEMS = {
          tool: { required: true, hint: "create, update, destroy, add_comment, or an action that takes id" },
          arguments: { type: :object, read_as: :attributes, hint: "For every item: {resource, attributes}" },
          ids: { type: :array, read_as: :id },
          **Tools::Params::SAME_FILTERS,
          rows: { type: :array, items: :object, read_as: :attributes, hint: "Each item's own: {id, attributes}" },
          file: { type: :file, hint: "CSV or XLSX as it is, to create, or update by id" },
          columns: { type: :object, read_as: :attributes, hint: "{header: field, or null to skip}" }
        }.freeze

        declare "Check many calls of one tool, for a bulk change or an import, and run none. Then call " \
                "apply_plan. Give one of ids, q, rows and file.",
                position: 110, view: true, writes: true, params: ITEMS

        private

        #: () -> Answer
        def perform
          return import if params["file"].present?

          request, (name, items), tenant = agent.inside do |context|
            Plans::Request.new(context, params).then { |given| [given, given.items, given.tenant] }
          end
          scope, note = request.circumstances.values_at(:scope, :note)
          report_new { create_plan(name, items, tenant&.to_h) }.merge(scope:, filter_note: note)
        end

        #: (String, Array[String], Hash[String, untyped]?) -> Plan
        def create_plan(name, items, details)
          Plans::Builder.create(agent, name) { |builder| items.each { |item| builder.add(name, item, details:) } }
        end

        #: () -> Answer
        def import
          items = Imports::Items.new(agent, params)
          report_new { items.create_plan }.merge(**items.remarks)
        end
      end
    end
  end
end
