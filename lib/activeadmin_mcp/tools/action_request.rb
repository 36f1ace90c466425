# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # Checked arguments, laid out as the browser would send them to this action.
    class ActionRequest
      # @rbs @ids: Hash[Symbol, String]
      # @rbs @locator: Admin::Locator
      # @rbs @secrets: Secrets?

      attr_reader :tool #: Action
      attr_reader :controls #: Hash[String, untyped]
      attr_reader :params #: Hash[String, untyped]

      #: (Action, Hash[String, untyped], Hash[String, untyped], ?Hash[Symbol, String]?) -> void
      def initialize(tool, controls, params, ids = nil)
        @tool = tool
        @controls = controls
        @params = params
        @locator = Admin::Locator.new(tool.registration)
        @ids = ids || @locator.ids(with_parent)
      end

      # The same request with other ids in its URL, for an app whose finder did not know the first.
      #: () -> ActionRequest?
      def by_slug
        spares = @locator.spares(tool.finds_records? ? controls : controls.except("id"))
        ActionRequest.new(tool, controls, @params, @ids.merge(spares)) if spares.any?
      end

      # What the gates check: the gem's own arguments, and the filters of an action that declares them.
      #: () -> Hash[String, untyped]
      def gated = @params["q"].is_a?(Hash) && tool.takes_filters? ? controls.merge(@params.slice("q")) : controls

      # It has learnt the secrets in the params, once there is a visit.
      #: () -> Secrets
      def secrets = @secrets ||= Secrets.new(Catalog.current, tool.registration)

      #: (Access::Agent) -> Admin::Visit
      def visit(agent)
        registration = tool.registration
        Admin::Visit.new(agent, registration.namespace, registration.controller.new, destination)
      end

      private

      #: () -> Hash[String, untyped]
      def with_parent
        return controls if controls.key?("parent_id") || !tool.registration.needs_parent?

        controls.merge("parent_id" => @locator.parent_id_for(controls) { Admin::Locator.not_found_by(tool, controls) })
      end

      #: () -> Admin::Visit::Destination
      def destination
        query, form = payload
        destination = Admin::Visit::Destination.new(routes, action: tool.action.controller_action, ids: @ids,
                                                            format: tool.format, query:, form:)
        destination.log_filters = log_filters
        destination
      end

      #: () -> Array[untyped]
      def routes
        registration = tool.registration
        registration.routes_among(tool.action.routes(tool.verb), nested: @ids.key?(registration.parent&.to_param))
      end

      # The query string and the form.
      #: () -> [Hash[String, untyped], Hash[String, untyped]]
      def payload
        unless tool.action.batch?
          sent = tool.takes_filters? ? with_stored_filters(@params) : @params
          return tool.verb == "get" ? [sent, {}] : [{}, sent]
        end

        [with_stored_filters(controls.slice("scope", "q")),
         { "batch_action" => tool.action.name, "collection_selection" => Array.wrap(controls["ids"]),
           "batch_action_inputs" => JSON.generate(@params) }]
      end

      #: (Hash[String, untyped]) -> Hash[String, untyped]
      def with_stored_filters(params)
        return params unless params["q"].is_a?(Hash) && tool.registration.active_record?

        params.merge("q" => Admin::StoredFilters.of(tool.registration.model, params["q"]))
      end

      # Rails' log filter cannot see inside a batch action's JSON.
      #: () -> Array[untyped]
      def log_filters
        secret = secrets.log_filters(@params)
        tool.action.batch? && secret.any? ? ["batch_action_inputs"] : secret
      end
    end
  end
end
