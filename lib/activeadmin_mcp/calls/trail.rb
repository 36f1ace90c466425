# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The audit trail as the history of records: what a row keeps of them, and finding the rows again.
    module Trail
      # MySQL's column holds 16 MB, and encryption adds to a text.
      MOST_BYTES = 4_000_000

      # For a call's row.
      #: (Array[Admin::History::RecordChange]) -> Hash[Symbol, String?]
      def self.columns(changes)
        return {} if changes.empty?

        marks = changes.map(&:resource).uniq.map { |name| mark(name) } | changes.flat_map { |change| marks_of(change) }
        { record_marks: marks.join(" "), history: (sealed(changes) if ActiveadminMcp.config.history_days.positive?) }
      end

      # Past `history_days`, they come from its effects, and have no values.
      #: (untyped) -> Array[Admin::History::RecordChange]
      def self.changes_of(call)
        call.history&.map { |stored| Admin::History::RecordChange.load(stored) } ||
          call.effects.to_h.fetch("records", []).filter_map { |record| from_effect(record, call) }
      end

      # The writing calls that an agent may know of: its user's, at its own host and path, within its token's reach.
      #: (Admin::Agent) -> untyped
      def self.calls_of(agent)
        catalog = Admin::Catalog.current
        reachable = catalog.registrations.select { |one| agent.reaches?(one) }.map(&:name)
        reads = (catalog.built_ins + catalog.tools).select(&:read_only?).map(&:tool_name)
        ActiveadminMcp::Call.of(agent.user).where(place: agent.place, resource: reachable)
                            .where(dry_run: false, replayed: false).where.not(tool: reads)
      end

      # Those of `calls` that were for a resource or changed one of its records, or the one with that `key`. Of a record
      # that cannot be read, only those `known` to the caller may be told: the ones that were for it, or deleted it.
      #: (untyped, String, ?String?, ?known: boolish) -> untyped
      def self.about(calls, resource, key = nil, known: false)
        marked = calls.where("record_marks LIKE ?", "%#{mark(resource, key, known:)}%")
        key ? marked : marked.or(calls.where(resource:))
      end

      # The audit trail says "ok" of an action that was not seen to do anything.
      #: (untyped) -> String
      def self.outcome_of(call)
        return call.outcome || "unfinished" unless call.outcome == "ok"

        counts = call.effects.to_h.values_at("writes", "mails", "jobs")
        action = Admin::Catalog.current.built_ins.none? { |tool| tool.tool_name == call.tool }
        action && counts == [0, 0, []] ? "unconfirmed" : "ok"
      end

      # Short and of plain letters, so that it can be searched for whatever a key holds.
      #: (String, ?String?, ?known: boolish) -> String
      def self.mark(resource, key = nil, known: false)
        Digest::SHA256.hexdigest("#{"known " if known}#{resource} #{key}")[0, 12].to_s
      end

      #: (Admin::History::RecordChange) -> Array[String]
      def self.marks_of(change)
        known = mark(change.resource, change.key, known: true) if change.subject? || change.gone?
        [mark(change.resource, change.key), known].compact
      end

      #: (Array[Admin::History::RecordChange]) -> String
      def self.sealed(changes)
        text = Core.encode(changes.map(&:to_h))
        text = Core.encode(changes.map { |change| change.to_h.except(:changes, :undo) }) if text.bytesize > MOST_BYTES
        Cipher.encrypt(text)
      end

      #: (Hash[String, untyped], untyped) -> Admin::History::RecordChange?
      def self.from_effect(record, call)
        all = Admin::Catalog.current.registrations_of(record["model"].safe_constantize)
        registration = all.find { |one| one.name == call.resource } || all.first or return
        Admin::History::RecordChange.new(resource: registration.name, key: Admin::Ids::Key.text(record["id"]),
                                         kind: record["change"])
      end

      private_class_method :mark, :marks_of, :sealed, :from_effect
    end
  end
end
