# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The truthful account of an action's execution.
    class ActionOutcome
      # @rbs @execution: Admin::Writing::Execution
      # @rbs @response: ActionResponse
      # @rbs @submission: Admin::Writing::ActionSubmission
      # @rbs @tool: Admin::ExposedAction
      # @rbs @visit: Admin::Visit

      UNCONFIRMED = "The action ran, but no write, job or mail was seen. It may have declined (see flash), " \
                    "or acted outside the database."
      AFTERWARDS = "The effects came only once the action itself had ended, as an after_action's do. It may have " \
                   "declined (see flash)."
      NOT_READ_ONLY = "The action is declared read-only, but it tried to write, enqueue or mail. None of that was kept."

      #: (Admin::ExposedAction, Admin::Writing::ActionSubmission, Admin::Writing::Execution) -> void
      def initialize(tool, submission, execution)
        @tool = tool
        @submission = submission
        @execution = execution
        @visit = execution.visit
        @response = ActionResponse.new(tool, @visit, submission.secrets)
      end

      #: () -> void
      def read_response
        read_body if @visit.ran? && !@visit.error
        @response.locate(@execution.logs) if @visit.dispatched? && !@visit.error
      end

      #: () -> Result
      def result
        refusal = @submission.broke_read_only? ? Refusal.new(:failed, NOT_READ_ONLY) : @visit.refusal
        refusal ||= @submission.refusal
        return Result.failure(refusal) if refusal && (refusal.is_a?(Refusal::NotFound) || !@visit.dispatched?)

        Result.new(refusal ? failure(refusal) : success,
                   verbatim: %i[status rendered outcome unchanged_ids], cut: %w[unchanged_ids],
                   **@response.payloads).with_files(file: (@response.file unless @visit.error))
      end

      private

      #: () -> void
      def read_body
        before = @execution.log.loaded_records.size
        @submission.observe(@execution) { @response.read(@execution.logs) }
        @execution.log.loaded_records.drop(before).each { |record| @submission.secrets.add_record(record) }
      rescue AppError => e
        @visit.note(e)
      end

      #: () -> Hash[Symbol, untyped]
      def success
        caveats = @execution.effects.caveats
        notes = [verdict[:note], caveats[:note], @submission.note, @response.note].compact.join(" ").presence
        { **@response.head, **@execution.account, **verdict, **caveats, note: notes, **@response.content }.compact
      end

      #: () -> Hash[Symbol, untyped]
      def verdict
        return { outcome: "done" } if @tool.read_only?
        return { outcome: "unconfirmed", note: UNCONFIRMED } unless @execution.log.any?

        { outcome: "done", note: (AFTERWARDS unless @submission.acted?) }
      end

      #: (Refusal) -> Hash[Symbol, untyped]
      def failure(refusal)
        told = refusal.to_h.merge(details: refusal.details.presence || @execution.effects.validation_errors)
        # What a rescue_from handler renders may quote the exception.
        told.merge(@visit.error ? {} : @response.head.merge(@response.content), @execution.account)
      end
    end
  end
end
