# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What a tool answers. The core takes the secrets out of every key, and may cut it, unless it is `verbatim`.
    class Result
      # @rbs @cut: Array[String]
      # @rbs @files: Hash[Symbol, untyped]
      # @rbs @parts: Hash[Symbol, untyped]
      # @rbs @verbatim: Array[Symbol]

      # The gem words these itself, in any result.
      VERBATIM = %i[code note effects].freeze
      CUT = %w[effects.jobs effects.records].freeze

      attr_reader :data #: Hash[Symbol, untyped]

      #: (Refusal) -> Result
      def self.failure(refusal) = new(refusal.to_h)

      # `cut` has the dotted paths that may be cut, in a verbatim key or in the place of a whole key.
      # `parts` tell the core of `rows` of records and their `links`, a `form`, and a response's `json`, `script` or
      # image `blob`.
      #: (Hash[Symbol, untyped], ?verbatim: Array[Symbol], ?cut: Array[String], ?files: Hash[Symbol, untyped],
      #   **untyped) -> void
      def initialize(data, verbatim: [], cut: [], files: {}, **parts)
        @data = data
        @verbatim = verbatim
        @cut = cut
        @files = files
        @parts = parts
      end

      #: (Hash[Symbol, untyped], ?verbatim: Array[Symbol], **untyped) -> Result
      def merge(more, verbatim: [], **parts)
        Result.new(data.merge(more), verbatim: @verbatim | verbatim, cut: @cut, files: @files, **@parts, **parts)
      end

      # Each key has an OutgoingFile, or a Hash or an Array of them. Calls::FileLinks gives them their links.
      #: (**untyped) -> Result
      def with_files(**files) = merge({}, files: @files.merge(files.compact_blank)).describing_files(&:to_h)

      #: () -> Array[OutgoingFile]
      def files
        found = [] #: Array[OutgoingFile]
        @files.deep_transform_values { |file| found << file }
        found
      end

      #: () { (OutgoingFile) -> Hash[Symbol, untyped] } -> Result
      def describing_files(&) = merge(@files.deep_transform_values(&), verbatim: @files.keys)

      # "ok", or a failure's code.
      #: () -> String
      def outcome = data.fetch(:code, "ok")

      # For a reader other than the core, which names the values of rows that are lists.
      #: () -> Hash[Symbol, untyped]
      def data_with_named_rows
        names = @parts.dig(:rows, :names) or return data
        field = @parts.dig(:rows, :field).to_sym
        data.merge(field => data.fetch(field).map { |row| names.zip(row).to_h })
      end

      #: () -> Hash[Symbol, untyped]
      def to_core
        { result: data, verbatim: VERBATIM + @verbatim, cut: CUT + @cut,
          limit: ActiveadminMcp.config.limits.result_bytes, **@parts }.compact
      end
    end
  end
end
