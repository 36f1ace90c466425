# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # Asks the core what it would make of an `mcp_action`, so that its rules are not written twice.
      class Trial
        # @rbs @action: Admin::Action
        # @rbs @survey: Hash[Symbol, untyped]

        #: (Admin::Action) -> void
        def initialize(action)
          @action = action
          @survey = action.registration.survey.merge(settings: [])
        end

        #: (Hash[Symbol, untyped]) -> bool
        def accepts?(options) = manifest(options).fetch(:mistakes).empty?

        # The tool that it would be, which is in no catalog.
        #: (Hash[Symbol, untyped]) -> Admin::ExposedAction?
        def tool(options)
          actions = @action.registration.actions
          entry = manifest({ kind: @action.kind, tool_name: "trial", **options }, actions).dig(:tools, 0)
          Admin::ExposedAction.new(0, entry.merge(annotation: nil), @action.registration) if entry
        end

        #: () -> String
        def derived_name
          found = manifest({})
          found.dig(:tools, 0, :name) || found.dig(:mistakes, 0, :subject)
        end

        private

        #: (Hash[Symbol, untyped], ?Array[Admin::Action]) -> Hash[Symbol, untyped]
        def manifest(options, among = [@action])
          actions = among.map { |action| action.survey.merge(mcp: nil) }
          annotations = [{ name: @action.name, mcp: { options: { description: "Trial", **options }, location: "" } }]
          built_ins = Admin::Catalog.current.built_ins.map(&:declaration)
          Core::Toolset.new(resources: [@survey.merge(actions:, annotations:)], built_ins:).manifest
        end
      end
    end
  end
end
