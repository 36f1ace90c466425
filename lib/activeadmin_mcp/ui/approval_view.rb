# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # An approval of one call, as it stands now.
    class ApprovalView
      # @rbs @user: untyped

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
        changes = approval.record_changes.map { |stored| Admin::History::RecordChange.load(stored) }
        @rows = RecordRow.read(Person.at(approval.place, user, request), changes)
      end

      # A key under `approval.states`.
      #: () -> String
      def state
        return result if approval.state == "spent"
        return approval.state unless Approval::UNUSED.include?(approval.state)
        return "revoked" unless ApprovalView.token_works?(approval, @user)
        return "changed" if rows.any?(&:outdated?)

        approval.lapsed? ? "lapsed" : approval.state
      end

      # The call that used it.
      #: () -> untyped
      def call = approval.call_id && Call.find_by(id: approval.call_id)

      # Each of `rows` with the name that it was asked for under.
      #: () -> Array[[RecordRow, String]]
      def named_rows = rows.zip(approval.names).map { |row, name| [row, (name if row.change.key) || row.name] }

      # The other records that it would write, and what else it would do.
      #: () -> Array[String]
      def other_names = approval.names.drop(rows.count { |row| row.change.key })

      private

      #: () -> String
      def result
        outcome = call&.then { |own| Calls::Trail.outcome_of(own) } or return "used"
        { "ok" => call.remark || "spent", "unconfirmed" => "unconfirmed" }.fetch(outcome, "failed")
      end
    end
  end
end
