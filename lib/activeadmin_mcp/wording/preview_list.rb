# frozen_string_literal: true

module ActiveadminMcp
  module Wording
    # A dry run's result, laid out for the person who is to approve the call.
    class PreviewList
      # @rbs @result: Hash[String, untyped]

      LONGEST_ANSWER = 2000

      #: (Hash[String, untyped]) -> void
      def initialize(result)
        @result = result
      end

      # The lines under each heading.
      #: () -> Hash[String, Array[String]]
      def to_h
        { failure: [*@result["error"], *@result["details"]], changes:, answer:, effects:, notes: }
          .compact_blank.transform_keys { |key| Wording.t("preview.#{key}") }
      end

      private

      #: () -> Array[String]
      def changes
        @result["changes"].to_h.map do |name, change|
          "#{name}: #{Array.wrap(change).map { |value| spelled(value) }.join(" → ")}"
        end
      end

      #: () -> Array[String]
      def answer
        [*@result["flash"].to_h.values, @result["text"], @result["data"]].compact_blank.map do |part|
          (part.is_a?(String) ? part : JSON.generate(part)).truncate(LONGEST_ANSWER)
        end
      end

      #: () -> Array[String]
      def effects
        EffectsList.new(@result["effects"].to_h, planned: true).to_a.presence || [Wording.t("calls.no_effects")]
      end

      #: () -> Array[String]
      def notes = [*@result["note"], *(Wording.t("preview.after_commit") if @result["not_previewed"])]

      # Quoted, so that a value cannot pass for another line.
      #: (untyped) -> String
      def spelled(value) = value.nil? ? Wording.t("arguments.empty") : JSON.generate(value)
    end
  end
end
