# frozen_string_literal: true

module ActiveadminMcp
  module Safeguards
    # A row before each writing call, completed after it.
    class Audit
      # @rbs @call: Tools::Call
      # @rbs @started: Float

      MOST_REFUSED_BYTES = 10_000
      UNRECORDED = "The call could not be written to the audit trail, so nothing was run. The app's operator can " \
                   "find the cause in its error reports, or with activeadmin_mcp:doctor."

      #: (Tools::Call) -> void
      def initialize(call)
        @call = call
        @started = Deadline.now
      end

      #: () { () -> Tools::Answer } -> Tools::Answer
      def around
        return yield unless @call.writes?

        row = open_row or return Tools::Answer.refusal(:failed, UNRECORDED)
        begin
          yield.tap { |answer| complete(row, answer) }
        rescue Fault
          complete(row, Tools::Answer.refusal(:failed, ""))
          raise
        end
      end

      private

      #: () -> untyped
      def open_row
        Trail.insert({ **@call.origin, arguments: @call.concealed_arguments, dry_run: @call.dry_run?,
                                       created_at: Time.now })
      rescue Fault => e
        Fault.report(e)
      end

      # The arguments are written again, now that the form and the records have shown what is secret.
      #: (untyped, Tools::Answer) -> void
      def complete(row, answer)
        Safeguards.afterwards do
          Trail.update(row, { outcome: answer.outcome, arguments: final_arguments, replayed: answer.replayed?,
                              effects: answer.effects&.then { |effects| Core.encode(effects) },
                              changed_records: @call.changed_records, duration: Deadline.now - @started })
        end
      end

      # A loop of large calls that never run must not fill the database.
      #: () -> String
      def final_arguments
        text = @call.concealed_arguments
        @call.ran? || text.bytesize <= MOST_REFUSED_BYTES ? text : JSON.generate({ omitted: "#{text.bytesize} bytes" })
      end
    end
  end
end
