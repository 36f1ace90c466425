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
         *@effects["jobs"].to_a.tally.map { |job, count| t("jobs", job: job_name(job), count:) },
         *@effects["records"].to_a.flat_map { |record| [line(record), *links(record)] }]
      end

      private

      #: (String) -> String
      def job_name(job) = job.demodulize.delete_suffix("Job").titleize

      #: (Hash[String, untyped]) -> String
      def line(record)
        fields = record["change"] == "updated" ? record["fields"].map { |field| words(field) } : [] #: Array[String]
        [t(record["change"], record: name(record)), *("(#{fields.join(", ")})" if fields.any?)].join(" ")
      end

      #: (Hash[String, untyped]) -> Array[String]
      def links(record)
        record.fetch("links", {}).flat_map do |param, list|
          field = words(param)
          named = list.slice("added", "removed").compact_blank.map do |kind, ids|
            t(kind, ids: ids.map { |id| "##{id}" }.join(", "), field:, record: name(record))
          end
          [*named, *list["unlisted"]&.then { |count| t("unlisted", count:, field:, record: name(record)) }]
        end
      end

      # A preview's new record would get another id.
      #: (Hash[String, untyped]) -> String
      def name(record)
        model = record["model"].safe_constantize.try(:model_name)&.human || record["model"].titleize
        @planned && record["change"] == "created" ? model : "#{model} ##{record["id"]}"
      end

      #: (String) -> String
      def words(field) = field.sub(/_ids\z/, "s").humanize(capitalize: false)

      #: (String, **untyped) -> String
      def t(key, **values) = Wording.t("#{@planned ? "planned_effects" : "effects"}.#{key}", **values)
    end
  end
end
