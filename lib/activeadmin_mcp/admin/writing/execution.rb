# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The one visit that runs a body which may write: an action's, or a resource's own create, update or destroy.
      # It has what the body was seen to do.
      class Execution
        # @rbs @agent: Agent
        # @rbs @callbacks: Effects::Log
        # @rbs @repeatable: bool?
        # @rbs @secrets: Secrets
        # @rbs @submission: _Submission
        # @rbs @written_in: Array[untyped]?

        attr_reader :visit #: Visit
        attr_reader :log #: Effects::Log
        attr_reader :effects #: EffectsSummary
        attr_reader :history #: History::ChangeLog

        #: (CallContext, _Submission) -> void
        def initialize(context, submission)
          @agent = context.agent
          @submission = submission
          @secrets = submission.secrets
          @visit = Visit.to(@agent, submission.registration, submission.destination)
          @log = Effects::Log.new
          @callbacks = Effects::Log.new
          @history = History::ChangeLog.new(context, submission.registration, log)
          @effects = EffectsSummary.new(log, @secrets, history)
        end

        # After the body, the block reads the database, while any tenant that an around_action has set still holds.
        # Gives the block's value, or nil if the body did not get to its end.
        #: (Checkpoint, recheck: bool) { () -> untyped } -> untyped
        def run(checkpoint, recheck:)
          found = nil #: untyped
          @submission.around_visit(self) do
            observe_visit do |body|
              pass_gates_and_run(body, checkpoint)
              found = yield
              @repeatable = recheck && RecordLookup.again?(controller) { |fresh| @submission.readmit(fresh) }
            end
          end
          effects.collect_secrets([visit.error.try(:record), *@callbacks.loaded_records, *log.loaded_records])
          found
        end

        #: () -> Controller
        def controller = visit.controller

        #: () -> bool
        def ran? = visit.ran?

        # Whether its records were seen to fail its gates, once it had run.
        #: () -> bool
        def closed_itself_out? = @repeatable == false

        # A transaction of the app's own round the body may be rolled back after the database was read.
        #: () -> bool
        def undone? = !@written_in.to_a.all? { |transaction| Effects::Log.stands?(transaction) }

        #: () -> bool
        def record_missing? = !ran? && @submission.registration.missing_in?(visit.error)

        # Those of the app's callbacks too.
        #: () -> Array[Effects::Log]
        def logs = [@callbacks, log]

        #: () -> Integer
        def changed_records = (visit.halted? ? @callbacks : log).changed_records

        #: () -> Array[History::RecordChange]
        def record_changes
          history.forget_unsaved if undone?
          ran? ? history.to_a { |record| effects.visible?(record) } : []
        end

        # `flash` and `effects`, once there is a controller to have them.
        #: () -> Hash[Symbol, untyped]
        def account
          return {} unless visit.dispatched?

          summary = visit.halted? ? EffectsSummary.new(@callbacks, @secrets) : effects
          { flash: Html::PageText.of_flash(visit.request.flash.to_hash, @secrets), effects: summary.to_h }
        end

        # For when something raised after the visit, so that what it did is still told.
        #: () -> Hash[Symbol, untyped]
        def bare_account = { flash: {}, effects: effects.counts.merge(records: []) }

        private

        # What the app does after the body, in an after_action or a rescue_from, is an effect too.
        #: () { (untyped) -> void } -> void
        def observe_visit
          @callbacks.watch do
            visit.run do |body|
              yield body
            ensure
              effects.follow_callbacks if ran?
            end
          end
        ensure
          log.listener = nil
        end

        #: (untyped, Checkpoint) -> void
        def pass_gates_and_run(body, checkpoint)
          records = @submission.admit(controller)
          effects.follow(visit, @submission.registration, @agent, records) do
            proposal = @submission.proposal(controller, records)
            checkpoint.pass(proposal)
            history.follow(controller, proposal.registration, proposal.preview.subjects) do
              @submission.around_body(self) { log.watch { body.call } }
            end
          end
          @written_in = log.standing_transactions
        end
      end
    end
  end
end
