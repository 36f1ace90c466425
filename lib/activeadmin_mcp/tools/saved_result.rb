# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The result of `create` or `update`.
    module SavedResult
      VERBATIM = %i[resource id version created updated also_changed not_saved altered unconfirmed].freeze

      # `read` is what the record's page gave, if it has one. `caveats` may have a `note`.
      #: (Hash[Symbol, untyped], untyped, Hash[Symbol, untyped]?, Hash[Symbol, untyped]) -> Result
      def self.of(data, record, read, caveats)
        note = [caveats[:note], (Admin::Writing::ReadBack::UNREADABLE unless read)].compact.join(" ").presence
        read ||= { record: { record.class.primary_key.to_s => data[:id] }.compact }
        Result.new({ **data, **read.except(:layout, :link), **caveats.merge(note:).compact },
                   verbatim: VERBATIM, links: [read[:link]],
                   rows: { field: "record", alike: %w[changes], layout: read[:layout] }.compact)
      end
    end
  end
end
