# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # One try at a call: through the app's `around_call` and the gates, and past the checkpoint to the body.
    class Attempt
      # @rbs @agent: Admin::Agent
      # @rbs @arguments: Tools::Arguments
      # @rbs @context: Admin::CallContext

      attr_reader :checkpoint #: Admin::Writing::Checkpoint
      # Nil if there is no such tool.
      attr_reader :run #: Tools::_Run?

      #: (ToolCall, Admin::Writing::Checkpoint) -> void
      def initialize(call, checkpoint)
        @agent = call.agent
        @arguments = call.arguments
        @checkpoint = checkpoint
        @context = Admin::CallContext.new(@agent)
        @run = call.tool&.prepare(@context, call.arguments, checkpoint)
      end

      #: () -> Answer
      def answer
        @agent.uploads.load_named_in(@arguments.understood)
        # The result waits for `around_call` to end, which may still raise or roll back.
        done = Effects::Log.preserve { @agent.act { perform } }
        return Answer.of(Tools::Result.failure(Refusal.not_run)) unless done

        done.is_a?(Answer) ? done : Answer.of(done.result)
      rescue AppError => e
        # A fault in the core is the server's, unless there is an execution to account for.
        e.is_a?(Native::Error) && !execution ? raise : interrupted(e)
      end

      #: () -> Admin::Writing::Execution?
      def execution = run&.execution

      #: () -> Array[Effects::Log]
      def logs = execution&.logs || [@context.log]

      private

      #: () -> untyped
      def perform
        known = run or raise Refusal::UnknownTool
        known.perform
        execution&.history&.read_values
        known
      rescue Refusal::UnknownTool => e
        Rails.logger&.info("[activeadmin_mcp] #{e.message}") if e.message.present?
        Answer.unknown_tool(@agent, Tools::Listing.new(@agent).names, hidden: run ? true : false)
      rescue Refusal => e
        Answer.of(Tools::Result.failure(e))
      end

      #: (untyped) -> Answer
      def interrupted(error)
        AppError.report(error) if Admin::FailureReason.unexpected?(error)
        refusal = Admin::FailureReason.of(error, ran: execution&.ran? || false)
        Answer.of((run&.failure(refusal) if execution) || Tools::Result.failure(refusal))
      end
    end
  end
end
