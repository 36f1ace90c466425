# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # A row before each writing call, completed after it. A read gets one afterwards, if the app acted on it.
      class Audit
        # @rbs @call: ToolCall
        # @rbs @started: Float

        MOST_REFUSED_BYTES = 10_000
        UNRECORDED = "The call could not be written to the audit trail, so nothing was run. The app's operator can " \
                     "find the cause in its error reports, or with activeadmin_mcp:doctor."

        #: (ToolCall) -> void
        def initialize(call)
          @call = call
          @started = Deadline.now
        end

        #: () { () -> Answer } -> Answer
        def around
          return yield.tap { |answer| record_read(answer) } unless @call.writes?

          row = @call.id = open_row or return Answer.refusal(:failed, UNRECORDED)
          begin
            yield.tap { |answer| complete(row, answer) }
          rescue AppError
            complete(row, Answer.refusal(:failed, ""))
            raise
          end
        end

        # A call that was refused before its body is no write, and reads the same whatever is hidden from its caller.
        #: (Answer) -> Answer
        def with_id(answer) = @call.ran? || answer.outcome == "ok" ? answer.merge(call: @call.id) : answer

        # For the calls that are past the rate limit.
        #: () -> void
        def record_flood = Record.afterwards { insert(arguments: "{}", outcome: "rate_limited") }

        private

        # Its rows are the app's own bookkeeping, and do not count toward the user's limit.
        #: (Answer) -> void
        def record_read(answer)
          effects = @call.effects_of_read or return
          Record.afterwards do
            insert(arguments: final_arguments, outcome: answer.outcome, effects: Core.encode(effects),
                   duration: Deadline.now - @started)
          end
        end

        #: (**untyped) -> untyped
        def insert(**columns)
          about = { place: @call.agent.place, resource: (@call.registration&.name if @call.within_token?),
                    plan_id: @call.item&.plan_id, plan_item: @call.item&.position }.compact
          AuditSql.insert({ **@call.origin, **about, dry_run: @call.dry_run?, created_at: Time.now, **columns })
        end

        #: () -> String
        def arguments = @call.within_token? ? LoggedArguments.of(@call) : "{}"

        #: () -> untyped
        def open_row
          insert(arguments:)
        rescue AppError => e
          AppError.report(e)
        end

        # The arguments are written again, now that the form and the records have shown what is secret.
        #: (untyped, Answer) -> void
        def complete(row, answer)
          Record.afterwards do
            AuditSql.update(row, { outcome: answer.outcome, arguments: final_arguments, replayed: answer.replayed?,
                                   effects: answer.effects&.then { |effects| Core.encode(effects) },
                                   changed_records: @call.changed_records, duration: Deadline.now - @started,
                                   remark: answer.remark, **history })
          end
        end

        #: () -> Hash[Symbol, untyped]
        def history = Trail.columns(@call.dry_run? ? [] : @call.execution&.record_changes.to_a)

        # A loop of large calls that never run must not fill the database.
        #: () -> String
        def final_arguments
          text = arguments
          return text if @call.ran? || text.bytesize <= MOST_REFUSED_BYTES

          JSON.generate({ omitted: "#{text.bytesize} bytes" })
        end
      end
    end
  end
end
