# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What a tool answers. The core takes the secrets out of every key, and may cut it, unless it is `verbatim`.
    class Result
      # @rbs @cut: Array[String]
      # @rbs @parts: Hash[Symbol, untyped]
      # @rbs @verbatim: Array[Symbol]

      # The gem words these itself, in any result.
      VERBATIM = %i[code note effects].freeze
      CUT = %w[effects.jobs effects.records].freeze

      attr_reader :data #: Hash[Symbol, untyped]

      #: (Refusal) -> Result
      def self.failure(refusal) = new(refusal.to_h)

      # `cut` has the dotted paths that may be cut, in a verbatim key or in the place of a whole key.
      # `parts` tell the core of `rows` of records, a `form`, and a response's `json`, `script` or `blob`.
      #: (Hash[Symbol, untyped], ?verbatim: Array[Symbol], ?cut: Array[String], **untyped) -> void
      def initialize(data, verbatim: [], cut: [], **parts)
        @data = data
        @verbatim = verbatim
        @cut = cut
        @parts = parts
      end

      #: (Hash[Symbol, untyped], ?verbatim: Array[Symbol], **untyped) -> Result
      def merge(more, verbatim: [], **parts)
        Result.new(data.merge(more), verbatim: @verbatim | verbatim, cut: @cut, **@parts, **parts)
      end

      # "ok", or a failure's code.
      #: () -> String
      def outcome = data.fetch(:code, "ok")

      #: () -> Hash[Symbol, untyped]
      def to_core
        { result: data, verbatim: VERBATIM + @verbatim, cut: CUT + @cut,
          limit: ActiveadminMcp.config.limits.result_bytes, **@parts }.compact
      end
    end
  end
end
