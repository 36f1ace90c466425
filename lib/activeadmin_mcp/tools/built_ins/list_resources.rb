# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class ListResources < BuiltIn
        declare "List the kinds of record that you can read, with their attributes. Start here.",
                position: 10, params: Params[:offset]

        private

        #: () -> Result
        def call
          entries = resources.admitted.filter_map { |registration| entry(registration) }
          Result.new({ resources: entries.drop(offset) },
                     rows: { field: "resources", layout: { key: "name" }, offset: })
        end

        # A resource that refuses this user, or raises, is left out. A fault has been reported by then.
        #: (Admin::Registration) -> Hash[Symbol, untyped]?
        def entry(registration)
          Admin::Reading::ResourceOverview.open(context, registration) do |overview|
            { name: registration.name, description: registration.description, table: registration.model.table_name,
              parent: registration.parent_name, attributes: overview.readable.names,
              can: UsableTools.on_resource(overview) }.compact
          end
        rescue Refusal
          nil
        end
      end
    end
  end
end
