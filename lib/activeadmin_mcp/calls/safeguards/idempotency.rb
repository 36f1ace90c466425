# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `idempotency_key`. The key is claimed before the visit, and given back unless the body starts.
      class Idempotency
        # @rbs @call: ToolCall

        # What a retry can meet once it is past authorization, because the first call changed the record.
        PAST_AUTHORIZATION = %w[ok conflict invalid_arguments].freeze
        REPLAY_MARK = ',"replayed":true'
        OTHER_ARGUMENTS = "This idempotency_key was used with other arguments, or at another URL. Nothing was run. " \
                          "Use a new key."
        UNFINISHED = "A call with this idempotency_key is still running, or died midway. It was not run again. " \
                     "Retry shortly; if this persists, read the records to see what it did before you use a new key."
        RAN_BEFORE = "An earlier call with this idempotency_key did run, but its result can no longer be given."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () { () -> Answer } -> Answer
        def around
          return yield if @call.key.nil? || @call.dry_run?

          key = IdempotencyKey.take_for(@call.key_digest, @call.digest) or return answer_retry
          answer = nil #: Answer?
          begin
            answer = yield.leaving_room(REPLAY_MARK.size)
          ensure
            Record.afterwards { @call.ran? ? keep(key, answer) : key.delete }
          end
        end

        private

        #: (untyped, Answer?) -> void
        def keep(key, answer)
          result = answer&.finished or return
          key.finish(result, closed_itself_out: @call.execution&.closed_itself_out? || false)
        end

        #: () -> Answer
        def answer_retry
          answer = @call.probe
          key = IdempotencyKey.uncached { IdempotencyKey.find_by(key_digest: @call.key_digest) }
          same = key.nil? || @call.digests.include?(key.call_digest)
          return same && key&.finished? ? answer.adding(RAN_BEFORE) : answer unless allowed?(answer, key)
          return Answer.refusal(:conflict, OTHER_ARGUMENTS) unless same

          key&.result&.then { |result| Answer.replay(FileLinks.for_replay(result)) } ||
            Answer.refusal(:conflict, UNFINISHED)
        end

        # A destroy, or a refund that is permitted once, cannot pass its own gates again. It is then enough
        # that the user still has the tool.
        #: (Answer, untyped) -> boolish
        def allowed?(answer, key)
          return true if @call.held

          (!key&.finished? || key.closed_itself_out || PAST_AUTHORIZATION.include?(answer.outcome)) && @call.offered?
        end
      end
    end
  end
end
