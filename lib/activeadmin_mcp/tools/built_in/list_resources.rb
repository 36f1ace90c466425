# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class ListResources < BuiltIn
        DESCRIPTION = "List the kinds of record that you can read, with their attributes. Start here."
        PARAMS = OFFSET

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          resources = directory.admitted.filter_map { |registration| entry(registration) }
          { result: { resources: resources.drop(offset) },
            rows: { field: "resources", layout: { key: "name" }, offset: } }
        end

        # A resource that refuses this user, or raises, is left out. A fault has been reported by then.
        #: (Admin::Registration) -> Hash[Symbol, untyped]?
        def entry(registration)
          Admin::Reading::Overview.open(@reader, registration) do |overview|
            { name: registration.name, description: registration.description, table: registration.model.table_name,
              parent: registration.parent_name, attributes: overview.readable.names, can: overview.can }.compact
          end
        rescue Refusal
          nil
        end
      end
    end
  end
end
