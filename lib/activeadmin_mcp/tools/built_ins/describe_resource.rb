# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class DescribeResource < BuiltIn
        declare "Give a resource's attribute types and values, filters, scopes and associations.",
                position: 20, page: :either, params: Params[:resource, :parent]

        private

        #: () -> Result
        def call
          Admin::Reading::ResourceOverview.open(context, registration, parent_id) do |overview|
            about = { resource: registration.name, description: registration.description }.compact
            data = { **about, attributes: overview.readable.attributes.values.map(&:description), **overview.searching,
                              associations: overview.associations.map(&:name), parent: registration.parent_name,
                              **only_in_show(overview), **downloads, tools: tools(overview) }
            Result.new(data, verbatim: data.keys, cut: %w[attributes filters sortable associations tools])
          end
        end

        #: (Admin::Reading::ResourceOverview) -> Hash[Symbol, untyped]
        def only_in_show(overview)
          { only_in_show: overview.only_in_show { |id| Admin::Forms::FormPage.shown_names(id) } }.compact_blank
        end

        #: () -> Hash[Symbol, untyped]
        def downloads = { downloads: registration.downloads }.compact_blank

        #: (Admin::Reading::ResourceOverview) -> Array[String]
        def tools(overview)
          UsableTools.on_resource(overview) + Listing.new(context.agent).names_on(registration, overview.opened.visit)
        end
      end
    end
  end
end
