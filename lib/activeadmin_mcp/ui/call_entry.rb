# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # One call in the activity list, and what truly became of it.
    class CallEntry
      # @rbs @person: Person?

      MOST_RECORDS = 25

      attr_reader :call #: untyped
      attr_reader :rows #: Array[RecordRow]
      # All that it was for or changed, of which `rows` has the first.
      attr_reader :changes #: Array[Admin::History::RecordChange]
      # How many of those an undo has put back.
      attr_reader :undone #: Integer

      # Their records are read together.
      #: (Array[untyped], Person?) -> Array[CallEntry]
      def self.list(calls, person)
        changes = calls.index_with { |call| changes_of(call) }
        rows = RecordRow.read(person, changes.values.flat_map { |own| own.first(MOST_RECORDS) })
        undone = PlanItem.undoing(calls.map(&:id)).group(:undoes_id).count
        changes.map do |call, own|
          new(call, own, rows.shift([own.size, MOST_RECORDS].min), person, undone: undone.fetch(call.id, 0))
        end
      end

      # A call that never ran has only the ids that it was given.
      #: (untyped) -> Array[Admin::History::RecordChange]
      def self.changes_of(call)
        stored = call.dry_run || call.replayed ? [] : Calls::Trail.changes_of(call)
        return stored if stored.any?(&:subject?)

        registration = call.resource && Admin::Catalog.current.registration(call.resource)
        ids = call.arguments.values_at("id", "ids").flatten
        named = ids.filter_map { |id| Admin::History::RecordChange.named(registration, id) }
        (named + stored).group_by { |one| [one.resource, one.key] }.values.map do |same|
          same.fetch(-1).with(subject: same.fetch(0).subject?)
        end
      end
      private_class_method :changes_of

      #: (untyped, Array[Admin::History::RecordChange], Array[RecordRow], Person?, undone: Integer) -> void
      def initialize(call, changes, rows, person, undone:)
        @call = call
        @changes = changes
        @rows = rows
        @person = person
        @undone = undone
      end

      # A key under `outcomes`.
      #: () -> String
      def outcome
        found = Calls::Trail.outcome_of(call)
        return call.remark if call.remark
        return "preview" if call.dry_run && call.outcome == "ok"
        return "replayed" if call.replayed

        found == "ok" && call.tool == "update" && effects.fetch("writes", 0).zero? ? "unchanged" : found
      end

      # The kind of sentence that tells it, a key under `activity`.
      #: () -> String
      def mood
        return "previewed" if call.dry_run

        { "ok" => "did", "part" => "did", "replayed" => "repeated", "approval_required" => "asked",
          "rejected" => "asked", "unfinished" => "started" }.fetch(outcome, "tried")
      end

      #: () -> Array[RecordRow]
      def subjects = rows.select { |row| row.change.subject? }

      #: () -> Array[RecordRow]
      def changed = rows.select { |row| row.change.kind }

      # Whether its sentence says what became of this record.
      #: (RecordRow) -> bool
      def tells?(row)
        return false unless mood == "did" && subjects == [row]

        Calls::Plans::Request::BUILT_INS.include?(call.tool) || (row.change.kind == "updated" && row.fields.any?)
      end

      # Jobs, mail, the records that have no page of their own, and rows that were written in bulk.
      #: () -> Array[String]
      def other_effects
        return [] if call.replayed

        others = effects.fetch("records", []).reject { |record| !call.dry_run && told?(record) }
        told = { **effects.slice("mails", "jobs"), "records" => others }
        [*Wording::EffectsList.new(told, planned: call.dry_run).to_a, row_count].compact
      end

      #: () -> boolish
      def undoable?
        @person&.may_write? && changes.count(&:undo) - rows.count { |row| row.change.undo && row.closed? } > undone
      end

      # The host and path, where its records cannot be opened from this page.
      #: () -> String?
      def elsewhere = (call.place unless @person)

      private

      #: () -> Hash[String, untyped]
      def effects = call.effects.to_h

      #: () -> String?
      def row_count
        count = effects.fetch("rows", 0)
        Wording.t("calls.rows", count:) if count > [effects.fetch("records", []).size, changes.count(&:kind)].max
      end

      #: (Hash[String, untyped]) -> bool
      def told?(record)
        Admin::Catalog.current.registrations_of(record["model"].safe_constantize).any? &&
          (record["links"].nil? || call.tool == "update")
      end
    end
  end
end
