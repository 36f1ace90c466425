# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # An approval of one call, as it stands now.
    class ApprovalView
      # @rbs @person: Person?
      # @rbs @preview: Hash[String, untyped]?
      # @rbs @state: String?
      # @rbs @user: untyped

      # What became of an approved call, by its outcome. Any other has failed.
      RESULTS = { "ok" => "spent", "part" => "part", "unconfirmed" => "unconfirmed", "unfinished" => "used" }.freeze

      attr_reader :approval #: untyped
      attr_reader :rows #: Array[RecordRow]

      #: (untyped, untyped) -> bool
      def self.token_works?(row, user)
        return true unless row.token_id

        row.token&.tap { |token| token.follow_password_of(user) }&.active? || false
      end

      #: (untyped, untyped, untyped) -> void
      def initialize(approval, user, request)
        @approval = approval
        @user = user
        @person = Person.at(approval.place, user, request)
        @preview = approval.preview
        changes = approval.record_changes.map { |stored| as_tried(Admin::History::RecordChange.load(stored)) }
        @rows = RecordRow.read(@person, changes)
      end

      # A key under `approval.states`.
      #: () -> String
      def state = @state ||= approval.state == "spent" ? result : standing

      # Whether it may still run.
      #: () -> bool
      def waiting? = Approval::UNUSED.include?(state)

      # The call that used it.
      #: () -> untyped
      def call = approval.call_id && Call.find_by(id: approval.call_id)

      # Each of `rows` with the name that it was asked for under.
      #: () -> Array[[RecordRow, String]]
      def named_rows
        rows.zip(approval.names).map { |row, name| [row, (name if row.change.key && !withheld?(row)) || row.name] }
      end

      # The other records that it would write, and what else it would do.
      #: () -> Array[String]
      def other_names = approval.names.drop(rows.count { |row| row.change.key })

      # Whether the rows say what the arguments do.
      #: () -> bool
      def labelled? = rows.any? { |row| row.fields.any? }

      # The dry run's result, without the values that the rows have.
      #: () -> Hash[String, untyped]?
      def preview
        return if rows.any? { |row| withheld?(row) }

        labelled? ? @preview&.merge("changes" => tried.except(*rows.fetch(0).change.changes.keys)) : @preview
      end

      private

      #: () -> Hash[String, untyped]
      def tried = @preview.to_h["changes"].to_h

      # The app may store another value than the one that it is given.
      #: (Admin::History::RecordChange) -> Admin::History::RecordChange
      def as_tried(change)
        pairs = tried.slice(*change.changes.keys).select { |_, pair| (pair in [_, _]) && pair.flatten.none?(Hash) }
        change.with(changes: change.changes.merge(pairs))
      end

      # Once nothing is left to decide, a record is told of only while it may be read, or if this call deleted it.
      #: (RecordRow) -> bool
      def withheld?(row) = row.closed? && !waiting? && !(state == "spent" && row.change.kind == "deleted")

      #: () -> String
      def standing
        return approval.state unless Approval::UNUSED.include?(approval.state)
        return "revoked" unless ApprovalView.token_works?(approval, @user)
        return "changed" if changed?

        approval.lapsed? ? "lapsed" : approval.state
      end

      # Where it cannot be told here, the call itself is still held to its records' versions.
      #: () -> boolish
      def changed?
        changes = rows.map(&:change).select(&:version)
        @person&.inside { changes.any? { |change| version_of(change) != change.version } } if changes.any?
      rescue Refusal
        false
      end

      # An action may be allowed on a record that none of this user's pages shows.
      #: (Admin::History::RecordChange) -> String?
      def version_of(change)
        model = Admin::Catalog.current.registration(change.resource)&.model
        record = model && Admin::Ids::Key.among(model.unscoped, [change.key.to_s]).first
        record && Records::Stored.version(record)
      end

      #: () -> String
      def result
        own = call or return "used"
        RESULTS.fetch(own.remark || Calls::Trail.outcome_of(own), "failed")
      end
    end
  end
end
