# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # How a call ends: what the core is to reply, and what the safeguards record of it.
    class Answer
      # @rbs @message: untyped

      # "ok", or a failure's code.
      attr_reader :outcome #: String

      #: (Hash[Symbol, untyped]) -> Answer
      def self.of(report) = new({ report: }, report.fetch(:result).fetch(:code, "ok"))

      #: (Refusal, **untyped) -> Answer
      def self.failure(refusal, **facts)
        of({ result: refusal.to_h.merge(facts), limit: ActiveadminMcp.config.limits.result_bytes })
      end

      #: (Symbol, String, **untyped) -> Answer
      def self.refusal(code, message, **facts) = failure(Refusal.new(code, message), **facts)

      # `names` are those that the caller may know. `hidden` says that there is such a tool.
      #: (Array[String], hidden: bool) -> Answer
      def self.unknown_tool(names, hidden:) = new({ unknown_tool: names }, hidden ? "not_authorized" : "not_found")

      #: (**untyped) -> Answer
      def self.question(**question) = new({ question: }, "approval_required")

      #: () -> Answer
      def self.stale_state = new("stale_state", "invalid_arguments")

      #: (String) -> Answer
      def self.replay(kept) = new({ replay: kept }, JSON.parse(kept, max_nesting: false).dig("result", "code") || "ok")

      #: (untyped, String) -> void
      def initialize(message, outcome)
        @message = message
        @outcome = outcome
      end

      #: () -> String
      def to_core = Core.encode(@message)

      #: () -> untyped
      def report = (@message[:report] if @message.is_a?(Hash))

      #: () -> untyped
      def effects = report&.dig(:result, :effects)

      #: () -> bool
      def replayed? = @message.is_a?(Hash) && @message.key?(:replay)

      # These three leave an answer that has no result as it is.
      #: (**untyped) -> Answer
      def merge(**facts) = report ? Answer.of(report.merge(result: report[:result].merge(facts.compact))) : self

      #: (String) -> Answer
      def adding(sentence) = merge(error: report&.dig(:result, :error)&.then { |error| "#{error} #{sentence}" })

      #: (Integer) -> Answer
      def leaving_room(bytes)
        report&.dig(:limit) ? Answer.of(report.merge(limit: [report[:limit] - bytes, 1].max)) : self
      end
    end
  end
end
