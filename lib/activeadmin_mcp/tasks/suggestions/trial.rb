# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # Asks the core what it would make of an `mcp_action`, so that its rules are not written twice.
      class Trial
        # @rbs @name: String
        # @rbs @survey: Hash[Symbol, untyped]

        #: (Admin::Action) -> void
        def initialize(action)
          registration = action.registration
          @name = action.name
          @survey = registration.survey.merge(settings: [], actions: [action.survey])
        end

        #: (Hash[Symbol, untyped]) -> bool
        def accepts?(options) = manifest(options).fetch(:mistakes).empty?

        #: () -> String
        def derived_name
          found = manifest({})
          found.dig(:tools, 0, :name) || found.dig(:mistakes, 0, :subject)
        end

        private

        #: (Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
        def manifest(options)
          annotations = [{ name: @name, mcp: { options: { description: "Trial", **options }, location: "" } }]
          built_ins = Admin::Catalog.current.built_ins.map(&:declaration)
          Core::Toolset.new(resources: [@survey.merge(annotations:)], built_ins:).manifest
        end
      end
    end
  end
end
