# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # A result's `effects`, as lines for a person.
    class EffectsList
      # @rbs @effects: Hash[String, untyped]

      #: (Hash[String, untyped]) -> void
      def initialize(effects)
        @effects = effects
      end

      #: () -> Array[String]
      def to_a
        counts = @effects.slice("writes", "rows", "mails").select { |_, count| count.positive? }
        counts.delete("rows") if counts["rows"] == counts["writes"]
        [*counts.map { |kind, count| t(kind, count:) },
         *@effects["jobs"].tally.map { |job, count| t("jobs", job:, count:) },
         *@effects["records"].flat_map { |record| [line(record), *links(record)] }]
      end

      private

      #: (Hash[String, untyped]) -> String
      def line(record)
        fields = "(#{record["fields"].join(", ")})" if record["change"] == "updated" && record["fields"].any?
        [t(record["change"], record: name(record)), *fields].join(" ")
      end

      #: (Hash[String, untyped]) -> Array[String]
      def links(record)
        record.fetch("links", {}).flat_map do |field, list|
          named = list.slice("added", "removed").compact_blank.map do |kind, ids|
            t(kind, ids: ids.map { |id| "##{id}" }.join(", "), field:, record: name(record))
          end
          [*named, *list["unlisted"]&.then { |count| t("unlisted", count:, field:, record: name(record)) }]
        end
      end

      #: (Hash[String, untyped]) -> String
      def name(record) = "#{record["model"]} ##{record["id"]}"

      #: (String, **untyped) -> String
      def t(key, **values) = Words.t("effects.#{key}", **values)
    end
  end
end
