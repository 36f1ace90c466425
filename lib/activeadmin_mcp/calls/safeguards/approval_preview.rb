# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # The dry run that a person is shown for approval. A call may rest on more than its own records, as a refund
      # does on the lines that it sums, so the approval holds only while `digest` stays the same.
      class ApprovalPreview
        # @rbs @answer: Answer
        # @rbs @call: ToolCall

        SHOWN = %w[error details changes flash text data note effects not_previewed].freeze
        COMPARED = %i[code details changes flash text file].freeze

        attr_reader :digest #: String

        # Nil for a tool that cannot be previewed.
        #: (ToolCall, Admin::Registration) -> ApprovalPreview?
        def self.of(call, registration) = (new(call) if call.tool&.previews?(registration))

        # It is run twice, to find what is new in each run and so says nothing.
        #: (ToolCall) -> void
        def initialize(call)
          @call = call
          first = Effects::Transcript.new
          second = Effects::Transcript.new
          @answer = run(first) { nil }
          # So that whatever comes from the clock differs, even in whole seconds.
          sleep(1 - (Process.clock_gettime(Process::CLOCK_REALTIME) % 1))
          run(second) { skip_ids(first.new_ids) }
          @digest = Signature.of("preview", first.agreed_with(second, call.agent.request.request_id))
        end

        # What a dry run would tell this caller, as JSON text.
        #: () -> String
        def result
          text = @answer.finished or return "{}"
          finished = JSON.parse(text, max_nesting: false, decimal_class: String)
          @call.conceal(Core.encode(finished.fetch("result").slice(*SHOWN)))
        end

        private

        # The attempt is not the call's own, which has still not run.
        #: (Effects::Transcript) { () -> void } -> Answer
        def run(transcript)
          answer = DryRun.new(@call).hold do |sandbox|
            sandbox.transcript = transcript
            yield
            Attempt.new(@call, Admin::Writing::Checkpoint.open).answer
          end
          report = answer.result&.to_core || {}
          said = [*report[:result].to_h.values_at(*COMPARED), *report.values_at(:json, :script),
                  *answer.result&.files&.filter_map { |file| file.text(nil) }]
          transcript.add(said.map { |part| Core.encode([part]) })
          answer
        end

        # Only SQLite hands out the ids of a rolled-back transaction again. This is rolled back in its turn.
        #: (Hash[untyped, untyped]) -> void
        def skip_ids(ids)
          ids.each do |model, id|
            model.with_connection do |connection|
              next unless id.is_a?(Integer) && connection.adapter_name == "SQLite"
              next unless connection.select_value("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")

              table = connection.quote(model.table_name)
              # A temporary table, as a migration makes, brings a sqlite_sequence of its own.
              connection.execute("DELETE FROM main.sqlite_sequence WHERE name = #{table}")
              connection.execute("INSERT INTO main.sqlite_sequence (name, seq) VALUES (#{table}, #{id})")
            end
          end
        end
      end
    end
  end
end
