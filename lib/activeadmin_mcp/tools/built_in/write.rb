# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      # A built-in tool that writes. Its report waits until the app's `around_call` has ended.
      class Write < BuiltIn
        # @rbs @answer: Hash[Symbol, untyped]
        # @rbs @checkpoint: Safeguards::Checkpoint
        # @rbs @refusal: Refusal?
        # @rbs @repeatable: bool?
        # @rbs @submission: Submission?

        UNCHANGED_SINCE = { version: { hint: "From show. The call is refused if the record has changed" } }.freeze
        UNDONE = "The app rolled the change back after making it. See effects."

        #: () -> bool
        def self.read_only? = false

        #: () -> bool
        def self.previews? = true

        # Why no user may use it on a resource.
        #: (Admin::Registration) -> String?
        def self.obstacle(registration) = Admin::Writing::Operation.new(registration, tool_name).obstacle

        #: (Safeguards::Checkpoint) -> void
        def start(checkpoint)
          @checkpoint = checkpoint
          check_arguments
          check_available(self.class)
          check_previewable
          @answer = answer
        rescue Refusal => e
          @refusal = ran? ? e : unless_turned_away(e)
        end

        #: () -> boolish
        def repeatable? = @repeatable

        #: () -> Integer
        def changed_records = @submission&.changed_records || 0

        # Nil until the resource is known.
        #: () -> Hash[Symbol, untyped]?
        def concealment = @registration&.then { |found| { secrets: @reader.secrets(found).to_h, harmless: } }

        #: () -> boolish
        def offered?
          found = @registration or return false
          return false if self.class.obstacle(found)

          @reader.at_door([found]) { |visit| offered_on?(Admin::StandIn.build(visit, found, action: self.class.tool_name)) }
        rescue Refusal
          false
        end

        #: () -> bool
        def ran? = @submission&.visit&.ran? || false

        #: () -> Hash[Symbol, untyped]
        def report
          refusal = @refusal || (Refusal.new(:refused, UNDONE) if @submission&.undone?)
          refusal ? bare_report(refusal) : told(@answer.merge(result: @answer.fetch(:result).merge(account)))
        end

        #: (Refusal) -> Hash[Symbol, untyped]
        def bare_report(refusal)
          told(result: refusal.is_a?(Refusal::NotFound) ? refusal.to_h : refusal.to_h.merge(account))
        end

        private

        #: (untyped) -> boolish
        def offered_on?(controller) = operation.offered?(controller)

        # The names under `attributes` whose values may be kept, or nil for any that is not secret.
        #: () -> Array[String]?
        def harmless = []

        #: () -> void
        def check_previewable
          return if !@checked.dig("intent", "dry_run") || registration.previews?

          raise Refusal.invalid_arguments(["dry_run cannot be used: #{registration.name} does not declare it."])
        end

        # `gate` gives the records that the body is for, and `others` is what else it writes. The block looks at
        # what it did.
        #: (Submission, untyped, ?Hash[Symbol, untyped]) { () -> void } -> void
        def run(submission, gate, others = { records: [], confirms: [], reasons: [] })
          controller = submission.controller
          checkpoint = lambda do |records|
            proposal = propose(controller, records + others[:records], others[:confirms])
            @checkpoint.pass(proposal.tap { proposal.reasons += others[:reasons] })
          end
          submission.run(gate, checkpoint) do
            yield
            @repeatable = @checked.dig("intent", "key") && Admin::Gates::Lookup.again?(controller) { |fresh| find(fresh) }
          end
        end

        # `more` are the confirmations of what else it writes.
        #: (untyped, Array[untyped], ?Array[String?]) -> Safeguards::Proposal
        def propose(controller, records, more = [])
          own = registration.confirm_of(self.class.tool_name)
          Safeguards::Proposal.new(controller, registration, records, [own, *more])
        end

        #: () -> Hash[Symbol, untyped]
        def account = @submission&.account || {}

        #: () -> Admin::Writing::Operation
        def operation = Admin::Writing::Operation.new(registration, self.class.tool_name)

        #: (Hash[Symbol, String], ?target: Admin::Registration, ?action: String, **untyped) -> Submission
        def submission(ids, target: registration, action: self.class.tool_name, **request)
          routes = Admin::Writing::Operation.new(target, action).routes(ids)
          raise Refusal.new(:not_available, "#{target.name} has no #{action} route here.") if routes.empty?

          destination = Admin::Visit::Destination.new(routes, action:, ids:, **request)
          @submission = Submission.new(@reader.agent, target, destination, @reader.secrets(registration))
        end

        # The record that `id` names, once the parent, the adapter and `version` have all let it through.
        #: (untyped, Admin::Reading::Tour) -> untyped
        def admit(controller, tour)
          tour.parent_id&.then { |parent| Admin::Gates::Lookup.parent(controller, registration, parent) }
          find(controller).tap { |record| check_version(record) }
        end

        #: (untyped) -> untyped
        def find(controller)
          found = @arguments["id"]&.then { |id| Admin::Gates::Lookup.record(controller, id) }
          operation.authorize(controller, found)
          Admin.undecorate(found)
        end

        #: (untyped) -> void
        def check_version(record)
          given = @arguments["version"] or return
          return if Records::Version.new(registration.model).current?(record, given)

          raise Refusal.new(:conflict, "The record has changed since that version was read. Nothing was run. " \
                                       "Call show, and decide again.")
        end

        #: (Submission) { () -> Refusal? } -> void
        def check_outcome(submission, &reason)
          if @arguments["id"] && submission.record_missing?
            raise Admin::Locator.not_found(registration, @arguments["id"])
          end

          submission.refusal(&reason)&.then { |refusal| raise refusal }
        end
      end
    end
  end
end
