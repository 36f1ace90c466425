# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      # A built-in tool that writes. Its report waits until the app's `around_call` has ended.
      class Write < BuiltIn
        # @rbs @answer: Hash[Symbol, untyped]
        # @rbs @refusal: Refusal?
        # @rbs @submission: Submission?

        UNCHANGED_SINCE = { version: { hint: "From show. The call is refused if the record has changed" } }.freeze
        UNDONE = "The app rolled the change back after making it. See effects."

        #: () -> bool
        def self.read_only? = false

        # Why no user may use it on a resource.
        #: (Admin::Registration) -> String?
        def self.obstacle(registration) = Admin::Writing::Operation.new(registration, tool_name).obstacle

        #: () -> void
        def start
          check_arguments
          check_available(self.class)
          @answer = answer
        rescue Refusal => e
          @refusal = ran? ? e : unless_turned_away(e)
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
          found = @arguments["id"]&.then { |id| Admin::Gates::Lookup.record(controller, id) }
          operation.authorize(controller, found)
          Admin.undecorate(found).tap { |record| check_version(record) }
        end

        #: (untyped) -> void
        def check_version(record)
          given = @arguments["version"] or return
          return if given.downcase == Records::Stored.version(record)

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
