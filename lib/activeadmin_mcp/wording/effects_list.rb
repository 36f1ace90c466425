# frozen_string_literal: true

module ActiveadminMcp
  module Wording
    # A result's `effects`, as lines for a person.
    class EffectsList
      # @rbs @effects: Hash[String, untyped]
      # @rbs @planned: bool

      # `planned` ones are a preview's, and have not happened.
      #: (Hash[String, untyped], ?planned: bool) -> void
      def initialize(effects, planned: false)
        @effects = effects
        @planned = planned
      end

      #: () -> Array[String]
      def to_a
        counts = @effects.slice("writes", "rows", "mails").select { |_, count| count.positive? }
        counts.delete("rows") if counts["rows"] == counts["writes"]
        [*counts.map { |kind, count| Wording.t("effects.#{kind}", count:) },
         *@effects["jobs"].to_a.tally.map { |job, count| t("jobs", job:, count:) },
         *@effects["records"].to_a.flat_map { |record| [line(record), *links(record)] }]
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

      # A preview's new record would get another id.
      #: (Hash[String, untyped]) -> String
      def name(record)
        @planned && record["change"] == "created" ? record["model"] : "#{record["model"]} ##{record["id"]}"
      end

      #: (String, **untyped) -> String
      def t(key, **values) = Wording.t("#{@planned ? "planned_effects" : "effects"}.#{key}", **values)
    end
  end
end
