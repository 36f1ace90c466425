# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Imports
      # The items of a plan that is made from a file.
      class Items
        # @rbs @agent: Admin::Agent
        # @rbs @notes: Array[String]
        # @rbs @params: Hash[String, untyped]
        # @rbs @rows: Array[Hash[String, untyped]]
        # @rbs @tenant: Plans::Tenant?
        # @rbs @tool: String
        # @rbs @unchanged: Array[Hash[String, untyped]]

        NOTHING_TO_DO = "No row differs from its record, so there is nothing to apply."

        # The file is fetched outside the app's `around_call`, inside which the gem's tables may be out of reach.
        #: (Admin::Agent, Hash[String, untyped]) -> void
        def initialize(agent, params)
          @agent = agent
          @params = params.compact_blank
          file = Admin::IncomingFile.new(agent, params.fetch("file"))
          found = agent.inside { |context| read(context, file) }
          @notes = found.fetch("notes")
          @unchanged, @rows = found.fetch("rows").partition { |row| row["unchanged"] }
        end

        #: () -> Plan
        def create_plan
          merged = Core.plan_items(shared:, ids: [], rows: @rows.pluck("arguments"), most: nil)
          items = merged.fetch("items") { raise Refusal.of_arguments(merged["code"], merged["details"]) }
          Plans::Builder.create(@agent, @tool) do |builder|
            items.zip(@rows) { |arguments, row| add(builder, arguments, row.to_h) }
          end
        end

        # What the plan's items do not say of the file.
        #: () -> Hash[Symbol, untyped]
        def remarks
          { unchanged: @unchanged.size.nonzero?, file_note: @notes.join(" ").presence,
            note: (NOTHING_TO_DO if @rows.empty?) }.compact
        end

        private

        #: () -> String
        def shared = @params.fetch("arguments", "{}")

        #: (Admin::CallContext, Admin::IncomingFile) -> Hash[String, untyped]
        def read(context, file)
          @tool, registration = Plans::Request.new(context, @params).target
          @tenant = Plans::Tenant.of(context, registration)
          given = { "parent_id" => JSON.parse(shared, max_nesting: false)["parent_id"].to_s }.compact_blank
          parent_id = Admin::Ids::Resolver.new(context, registration).resolve(given)["parent_id"] if registration.parent
          opener = Admin::PageOpener.new(context, registration, parent_id)
          Import.new(opener, Spreadsheet.new(file), shared:, columns: @params.fetch("columns", "{}")).read(@tool)
        end

        #: (Plans::Builder, String, Hash[String, untyped]) -> void
        def add(builder, arguments, row)
          error = row["problem"] or return builder.add(@tool, arguments, details: row.slice("line").merge(@tenant.to_h))

          builder.add(@tool, "{}", details: row.slice("line", "id"), problem: { code: "invalid_arguments", error: })
        end
      end
    end
  end
end
