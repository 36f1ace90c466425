# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class DescribeResource < BuiltIn
        DESCRIPTION = "Describe a resource: its attributes with their types and values, and the filters, scopes, " \
                      "sort orders, associations and tools that you can use on it."
        PARAMS = { **RESOURCE, **PARENT }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          Admin::Reading::Overview.open(@reader, registration, parent_id) do |overview|
            about = { resource: registration.name, description: registration.description }.compact
            attributes = overview.readable.attributes.values.map(&:description)
            tools = overview.can + Listing.new(@reader.agent).names_on(registration, overview.stop.visit)
            { result: { **about, attributes:, **overview.searching, associations: overview.associations.map(&:name),
                                 parent: registration.parent_name, tools: } }
          end
        end
      end
    end
  end
end
