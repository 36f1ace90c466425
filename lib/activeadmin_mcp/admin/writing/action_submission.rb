# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # An exposed action's checked arguments, laid out as the browser would send them.
      class ActionSubmission
        # @rbs @acted: bool?
        # @rbs @agent: Agent
        # @rbs @broke_read_only: bool?
        # @rbs @controls: Hash[String, untyped]
        # @rbs @gate: Gates::Gate?
        # @rbs @ids: Hash[Symbol, String]
        # @rbs @params: Hash[String, untyped]
        # @rbs @tool: ExposedAction

        attr_reader :secrets #: Secrets

        # The gem's own arguments as they go into the URL, where the parent may have to be read from the record.
        #: (ExposedAction, Hash[String, untyped]) -> Hash[String, untyped]
        def self.in_url(tool, controls)
          # Under `lookup: false`, only the body looks for the record, so no other id is tried.
          own = tool.finds_records? ? controls : controls.merge(controls.slice("id").transform_values(&:to_s))
          return own if own.key?("parent_id") || !tool.registration.needs_parent?

          parent_id = UrlIds.new(tool.registration).parent_id_for(controls) { NotFound.for_action(tool, controls) }
          own.merge("parent_id" => parent_id)
        end

        #: (CallContext, ExposedAction, Hash[String, untyped], Hash[String, untyped], ?Hash[Symbol, String]?) -> void
        def initialize(context, tool, controls, params, ids = nil)
          @agent = context.agent
          @secrets = context.secrets(tool.registration)
          @tool = tool
          @controls = controls
          @params = params
          @ids = ids || UrlIds.new(registration).ids(ActionSubmission.in_url(tool, controls))
        end

        #: () -> Registration
        def registration = @tool.registration

        #: () -> Destination
        def destination
          query, form = payload
          nested = @ids.key?(registration.parent&.to_param)
          ids = @params.slice(*@tool.path_params).symbolize_keys.merge(@ids)
          Destination.new(registration.routes_among(@tool.action.routes(@tool.verb), nested:),
                          action: @tool.action.controller_action, ids:, format: wanted_format, query:, form:,
                          log_filters:)
        end

        # A probe of the action's own callbacks.
        #: [T] () { (Controller) -> T } -> T
        def probe
          visit = Visit.to(@agent, registration, destination)
          visit.probe { yield visit.controller }
        end

        #: (Controller) -> Array[untyped]
        def admit(controller) = (@gate = gate_on(controller)).pass

        #: (Controller) -> void
        def readmit(controller) = gate_on(controller).pass

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, records)
          PendingWrite.new(controller, ChangePreview.new(controller, registration, records), records, [@tool.confirm])
        end

        #: (Execution) { () -> void } -> void
        def around_visit(execution)
          yield
          visit = execution.visit
          raise visit.error if visit.error.is_a?(Refusal::UnknownTool)

          # A page's own authorization, or a before_action that loads the record, may refuse before the gate does.
          refused = visit.dispatched? && (visit.error in ActiveAdmin::AccessDenied | ActiveRecord::RecordNotFound)
          gate_on(visit.controller).conceal_hidden_tool if refused && @gate.nil?
        end

        #: (Execution) { () -> void } -> void
        def around_body(execution, &body)
          return observe(execution, &body) if @tool.read_only?

          execution.effects.compare_subjects(batch: @tool.action.batch?) { observe(execution, &body) }
        end

        # From inside the visit: notes how the tool that `undo:` names is to take it back, for each record.
        #: (Execution) -> void
        def note_undo(execution)
          undo = @tool.undo
          return unless undo && execution.log.any?

          saves = execution.log.changes.group_by(&:record)
          execution.history.subjects.each do |record|
            stored = Records::Stored.copy(record) if saves.key?(record) || !@tool.action.batch?
            next unless stored

            names = Effects::Change.net_values(saves[record].to_a).keys - Records::Stored.stamps(record.class)
            baseline = Records::Baseline.of_fields(stored, names).to_h
            execution.history.note(record, undo: { "tool" => undo, "baseline" => baseline })
          end
        end

        # For the body, and for a streamed response, which does its work only as it is read.
        #: (Execution) { () -> void } -> void
        def observe(execution, &work)
          before = execution.effects.counts
          begin
            execution.log.watch { without_effects { drawing(execution, &work) } }
          ensure
            @acted ||= execution.effects.counts != before
          end
        end

        # Whether the body itself had an effect.
        #: () -> bool
        def acted? = @acted == true

        #: () -> bool
        def broke_read_only? = @broke_read_only == true

        # Why the action declined, where its response does not say so.
        #: () -> Refusal?
        def refusal = nil

        # What the result should say of how it was sent.
        #: () -> String?
        def note = nil

        private

        #: () -> String
        def wanted_format = @tool.format

        # It checks the gem's own arguments, and the filters of an action that declares them.
        #: (Controller) -> Gates::Gate
        def gate_on(controller)
          gated = @params["q"].is_a?(Hash) && @tool.takes_filters? ? @controls.merge(@params.slice("q")) : @controls
          Gates::Gate.for(@tool, controller, gated, @agent)
        end

        # For a read-only action, whose body may rescue the error, and carry on as if it had written.
        #: () { () -> void } -> void
        def without_effects(&)
          return yield unless @tool.read_only?

          sandbox = Effects::Sandbox.new(:read_only)
          begin
            sandbox.run(&)
          ensure
            @broke_read_only ||= sandbox.tried?
          end
        end

        #: (Execution) { () -> void } -> void
        def drawing(execution, &)
          @tool.text? ? secrets.reads.watch([@agent.user, *execution.logs.flat_map(&:loaded_records)], &) : yield
        end

        # The query string and the form.
        #: () -> [Hash[String, untyped], Hash[String, untyped]]
        def payload
          unless @tool.action.batch?
            sent = @tool.takes_filters? ? with_stored_filters(@params) : @params.except(*@tool.path_params)
            return @tool.verb == "get" ? [sent, {}] : [{}, IncomingFile.in_params(@agent, sent)]
          end

          [with_stored_filters(@controls.slice("scope", "q")),
           { "batch_action" => @tool.action.name, "collection_selection" => Array.wrap(@controls["ids"]),
             "batch_action_inputs" => JSON.generate(@params) }]
        end

        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def with_stored_filters(params)
          return params unless params["q"].is_a?(Hash) && registration.active_record?

          params.merge("q" => Gates::StoredFilters.of(registration.model, params["q"]))
        end

        # Rails' log filter cannot see inside a batch action's JSON.
        #: () -> Array[untyped]
        def log_filters
          secret = secrets.log_filters(@params)
          @tool.action.batch? && secret.any? ? ["batch_action_inputs"] : secret
        end
      end
    end
  end
end
