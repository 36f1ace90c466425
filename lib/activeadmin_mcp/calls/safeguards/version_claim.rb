# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # `version`. Two calls could both find a version current before either has written, so each claims it first, by a
      # unique index. The tool checks it just before its body.
      class VersionClaim
        # @rbs @call: ToolCall

        # How long a call that died keeps others out.
        LIFE = 10 * 60
        TAKEN = "Another call is changing the record from this version. Nothing was run. Call show, and decide again."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
        end

        #: () { () -> Answer } -> Answer
        def around
          version = @call.version or return yield
          digest = Signature.of("version claim", Records::Version.columns_part(version))
          claim = IdempotencyKey.uncached { IdempotencyKey.take_for(digest, digest, life: LIFE) } or return answer_loser
          begin
            yield
          ensure
            Record.afterwards { claim.delete }
          end
        end

        private

        # The gates come first, so that this tells nobody of a record that is hidden from them.
        #: () -> Answer
        def answer_loser
          answer = @call.probe
          @call.held ? Answer.refusal(:conflict, TAKEN) : answer
        end
      end
    end
  end
end
