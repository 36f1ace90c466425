# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # How a call ends: what the core is to reply, and what the safeguards record of it.
    class Answer
      # @rbs @message: untyped

      REJECTED = "The user rejected this call. Nothing was run. Do not send it again unless they ask."
      CAVEATS = %i[not_saved altered unchanged_ids validation_errors].freeze
      LONGEST_PROBLEM = 600

      # "ok", or a failure's code.
      attr_reader :outcome #: String
      # Nil for a replay, a question or an unknown tool.
      attr_reader :result #: Tools::Result?

      #: (Tools::Result) -> Answer
      def self.of(result) = new(nil, result.outcome, result)

      #: (Symbol, String, **untyped) -> Answer
      def self.refusal(code, message, **facts) = of(Tools::Result.failure(Refusal.new(code, message))).merge(**facts)

      # `names` are those that the caller may know. `hidden` says that there is such a tool.
      #: (Admin::Agent, Array[String], hidden: bool) -> Answer
      def self.unknown_tool(agent, names, hidden:)
        new({ unknown_tool: { known: names, read_only: !agent.may_write? } }, hidden ? "not_authorized" : "not_found")
      end

      #: (**untyped) -> Answer
      def self.question(**question) = new({ question: }, "approval_required")

      #: () -> Answer
      def self.stale_state = new("stale_state", "invalid_arguments")

      #: (String) -> Answer
      def self.replay(kept) = new({ replay: kept }, JSON.parse(kept, max_nesting: false).dig("result", "code") || "ok")

      #: (untyped, String, ?Tools::Result?) -> void
      def initialize(message, outcome, result = nil)
        @message = message
        @outcome = outcome
        @result = result
      end

      #: () -> String
      def to_core = Core.encode(@message || { report: result&.to_core })

      # The result with its secrets out and its size cut, as JSON text.
      #: () -> String?
      def finished = result&.then { |own| Admin::HiddenAttributes.core.finish(own.to_core) }

      # Without old and new values, which only the history keeps.
      #: () -> untyped
      def effects
        all = result&.data&.[](:effects) or return
        all.merge(records: all[:records].map { |record| record.except(:changes) })
      end

      # What its outcome does not say: that a person "rejected" it, or that it did only "part" of what was asked.
      #: () -> String?
      def remark
        data = result&.data or return
        return "rejected" if data[:error] == REJECTED

        "part" if outcome == "ok" && data.keys.intersect?(CAVEATS)
      end

      # Its `code` and `error`, without secrets.
      #: () -> Hash[Symbol, untyped]
      def problem
        told = finished&.then { |text| JSON.parse(text, max_nesting: false).fetch("result") }
        return { code: "not_authorized", error: "This user does not have this tool." } unless told

        said = told["error"] || told["note"]
        more = [*told["details"], *told["flash"].to_h.values].reject { |text| said.to_s.include?(text.to_s) }
        { code: told.fetch("code", "unconfirmed"), error: [said, *more].compact.join(" ").truncate(LONGEST_PROBLEM) }
      end

      #: () -> bool
      def replayed? = @message.is_a?(Hash) && @message.key?(:replay)

      # Adds the gem's own facts.
      #: (**untyped) -> Answer
      def merge(**facts) = change { |own| own.merge(facts.compact, verbatim: facts.keys) }

      #: (String) -> Answer
      def adding(sentence)
        change { |own| own.merge(own.data.slice(:error).transform_values { |text| "#{text} #{sentence}" }) }
      end

      #: (Integer) -> Answer
      def leaving_room(bytes)
        limit = ActiveadminMcp.config.limits.result_bytes or return self
        change { |own| own.merge({}, limit: [limit - bytes, 1].max) }
      end

      private

      #: () { (Tools::Result) -> Tools::Result } -> Answer
      def change = result&.then { |own| Answer.of(yield(own)) } || self
    end
  end
end
