# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One visit that runs an action's body, and the truthful account of it.
    class ActionRun
      # @rbs @agent: Access::Agent
      # @rbs @body_acted: bool?
      # @rbs @broke_read_only: bool?
      # @rbs @callbacks: Effects::Log
      # @rbs @effects: EffectsSummary
      # @rbs @gate: Admin::Gates::Gate?
      # @rbs @log: Effects::Log
      # @rbs @output: Output
      # @rbs @repeatable: bool?
      # @rbs @request: ActionRequest
      # @rbs @secrets: Secrets
      # @rbs @tool: Action
      # @rbs @visit: Admin::Visit

      UNCONFIRMED = "The action ran, but no write, job or mail was seen. It may have declined (see flash), " \
                    "or acted outside the database."
      AFTERWARDS = "The effects came only once the action itself had ended, as an after_action's do. It may have " \
                   "declined (see flash)."

      #: (ActionRequest, Access::Agent) -> void
      def initialize(request, agent)
        @request = request
        @tool = request.tool
        @agent = agent
        @visit = request.visit(agent)
        @log = Effects::Log.new
        @callbacks = Effects::Log.new
        @secrets = request.secrets
        @effects = EffectsSummary.new(@log, @secrets)
        @output = Output.new(@tool, @visit, @secrets)
      end

      # `recheck` asks whether the records would pass the gates again after the body.
      #: (Safeguards::Checkpoint, recheck: bool) -> void
      def start(checkpoint, recheck:)
        @effects.run(@visit, @callbacks) { |body| pass_gates_and_run(body, checkpoint, recheck) }
        read_response if ran? && !@visit.error
        raise @visit.error if @visit.error.is_a?(Refusal::UnknownTool)

        gate.conceal_hidden_tool if refused_before_gate?
      end

      #: () -> boolish
      def repeatable? = @repeatable

      #: () -> Integer
      def changed_records = (@visit.halted? ? @callbacks : @log).changed_records

      #: () -> Hash[Symbol, untyped]
      def concealment = { secrets: @secrets.to_h }

      # Those of the app's callbacks too.
      #: () -> Array[Effects::Log]
      def logs = [@callbacks, @log]

      #: () -> bool
      def ran? = @visit.ran?

      #: () -> bool
      def record_missing? = !ran? && @tool.registration.missing_in?(@visit.error)

      #: () -> Hash[Symbol, untyped]
      def report
        refusal = self.refusal
        return wrap(refusal.to_h) if refusal && (refusal.is_a?(Refusal::NotFound) || !@visit.dispatched?)

        @effects.teach_secrets([@visit.error.try(:record), *@callbacks.loaded_records, *@log.loaded_records])
        wrap(refusal ? failure(refusal) : success).merge(@output.payloads)
      end

      # For when something raised after the visit, so that what it did is still told.
      #: (Refusal) -> Hash[Symbol, untyped]
      def bare_report(refusal) = wrap(refusal.to_h.merge(flash: {}, effects: @effects.counts.merge(records: [])))

      private

      #: () -> Admin::Gates::Gate
      def gate = @gate ||= gate_on(@visit.controller)

      #: (untyped) -> Admin::Gates::Gate
      def gate_on(controller) = Admin::Gates::Gate.for(@tool, controller, @request.gated, @agent)

      #: (untyped, Safeguards::Checkpoint, bool) -> void
      def pass_gates_and_run(body, checkpoint, recheck)
        subjects = gate.pass
        @effects.follow(@visit, @tool.registration, @agent, subjects) do
          checkpoint.pass(Safeguards::Proposal.new(@visit.controller, @tool.registration, subjects, [@tool.confirm]))
          observe { body.call }
          @effects.compare_subjects if @tool.action.batch?
        end
        @repeatable = recheck && Admin::Gates::Lookup.again?(@visit.controller) { |fresh| gate_on(fresh).pass }
      end

      # By a page's own authorization, or by a before_action that loads the record.
      #: () -> bool
      def refused_before_gate?
        @gate.nil? && @visit.dispatched? && (@visit.error in ActiveAdmin::AccessDenied | ActiveRecord::RecordNotFound)
      end

      # A streamed response does its work only as it is read.
      #: () -> void
      def read_response
        observe { @output.read }
      rescue Fault => e
        @visit.note(e)
      end

      #: () { () -> void } -> void
      def observe(&work)
        before = @effects.counts
        begin
          @log.watch { @tool.read_only? ? without_effects { drawing(&work) } : drawing(&work) }
        ensure
          @body_acted ||= @effects.counts != before
        end
      end

      # The body may rescue the error, and carry on as if it had written.
      #: () { () -> void } -> void
      def without_effects(&)
        sandbox = Effects::Sandbox.new(:read_only)
        begin
          sandbox.run(&)
        ensure
          @broke_read_only ||= sandbox.tried?
        end
      end

      #: () { () -> void } -> void
      def drawing(&)
        @tool.text? ? @secrets.reads.watch([@agent.user, *@callbacks.loaded_records], &) : yield
      end

      #: () -> Refusal?
      def refusal
        return Admin::Locator.not_found_by(@tool, @request.controls) if record_missing?
        return @visit.refusal unless @broke_read_only

        Refusal.new(:failed, "The action is declared read-only, but it tried to write, enqueue or mail. " \
                             "None of that was kept.")
      end

      #: () -> Hash[Symbol, untyped]
      def success
        verdict = self.verdict
        caveats = @effects.caveats
        notes = [verdict[:note], caveats[:note], @output.note].compact.join(" ").presence
        { **@output.head, effects: @effects.to_h, **verdict, **caveats, note: notes, **@output.content }.compact
      end

      #: () -> Hash[Symbol, untyped]
      def verdict
        return { outcome: "done" } if @tool.read_only?
        return { outcome: "unconfirmed", note: UNCONFIRMED } unless @log.any?

        { outcome: "done", note: (AFTERWARDS unless @body_acted) }
      end

      #: (Refusal) -> Hash[Symbol, untyped]
      def failure(refusal)
        told = refusal.to_h.merge(details: refusal.details.presence || @effects.validation_errors)
        # What a rescue_from handler renders may quote the exception.
        response = @visit.error ? @output.head.slice(:flash) : @output.head.merge(@output.content)
        { **told, **response, effects: (@visit.halted? ? EffectsSummary.new(@callbacks, @secrets) : @effects).to_h }
      end

      #: (Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def wrap(result) = { result:, secrets: @secrets.to_h, limit: ActiveadminMcp.config.limits.result_bytes }
    end
  end
end
