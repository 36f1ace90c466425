# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # A plan, for the person who answers for it.
    class PlanView
      # @rbs @approval: Array[untyped]?
      # @rbs @counts: Hash[Symbol, Integer]?
      # @rbs @person: Person?
      # @rbs @summary: Array[String]?
      # @rbs @undone: Integer?
      # @rbs @user: untyped

      PER_PAGE = 50

      attr_reader :plan #: untyped
      attr_reader :page #: Integer
      # "problems", to list only the items that have one.
      attr_reader :only #: String?

      #: (untyped, untyped, untyped, ?page: Integer, ?only: untyped) -> void
      def initialize(plan, user, request, page: 1, only: nil)
        @plan = plan
        @user = user
        @page = page
        @only = (only if only == "problems")
        @person = Person.at(plan.place, user, request)
      end

      # A key under `plan.states`.
      #: () -> String
      def state
        return "done" if plan.finished_at
        return "lapsed" if plan.lapsed?
        return "revoked" unless ApprovalView.token_works?(plan, @user)
        return "stopped_#{plan.stop_reason}" if plan.stop_reason
        return plan.status unless plan.status == "ready"

        own? ? "ready_for_you" : approval&.state || "ready"
      end

      # In a word, once it has started. A key under `plan.badges`.
      #: () -> String
      def outcome
        return plan.lapsed? ? "stopped" : plan.status unless plan.finished_at
        return "failed" if counts.fetch(:applied).zero?

        counts.values_at(:failed, :skipped, :unconfirmed).all?(0) ? "done" : "part"
      end

      # The one that stands, if the agent has asked.
      #: () -> untyped
      def approval = (@approval ||= [Approval.where(plan_id: plan.id, expires_at: Time.now..).last]).first

      # Whether it is the person's own undo.
      #: () -> bool
      def own? = plan.owner == @person&.identity

      # Nil unless this page may work on it.
      #: () -> Person?
      def runner = (@person if own? && @person&.may_write? && !plan.lapsed? && !plan.stopped_by_person?)

      # The host and path, where its records cannot be opened from this page.
      #: () -> String?
      def elsewhere = (plan.place unless @person)

      #: () -> Hash[Symbol, Integer]
      def counts = @counts ||= plan.counts

      #: () -> Hash[Symbol, untyped]
      def progress
        told = plan.started_at ? counts : { ready: counts.fetch(:remaining), problems: counts.fetch(:skipped) }
        text = told.select { |_, count| count.positive? }.map { |name, count| Wording.t("plan.counts.#{name}", count:) }
        left = plan.checked_at ? counts.fetch(:remaining) : plan.items.where(state: "unchecked").count
        { state:, value: plan.items_count - left, text: plan.checked_at ? text.join(", ") : "" }
      end

      #: () -> Array[String]
      def summary
        @summary ||= Calls::Plans::Summary.new(plan, @person).lines
      rescue AppError => e
        AppError.report(e) unless e.is_a?(Refusal)
        Calls::Plans::Summary.new(plan, nil).lines
      end

      #: () -> Integer
      def problems = counts.fetch(:failed) + counts.fetch(:skipped)

      # Each item of this page, with its record if that is known.
      #: () -> Array[[PlanItem, RecordRow?]]
      def items
        listed = only ? plan.items.where(state: PlanItem::AMISS) : plan.items
        found = listed.order(:position).offset((page - 1) * PER_PAGE).limit(PER_PAGE).to_a
        changes = Calls::Plans::ItemList.changes(plan, found)
        rows = changes.keys.zip(RecordRow.read(@person, changes.values)).to_h
        found.map { |item| [item, rows[item]] }
      end

      # The app's own words are withheld for a record that can no longer be read.
      #: (PlanItem, RecordRow?) -> String?
      def error_of(item, row) = Calls::Plans::ItemList.problem(plan, item, !row&.closed?)["error"]

      #: () -> bool
      def more? = page * PER_PAGE < (only ? problems : plan.items_count)

      # How many of its items an undo has reversed.
      #: () -> Integer
      def undone = @undone ||= PlanItem.undoing(Call.where(plan_id: plan.id).select(:id)).distinct.count(:undoes_id)

      #: () -> boolish
      def undoable?
        @person&.may_write? && counts.fetch(:applied) > undone && (plan.status != "running" || plan.lapsed?) &&
          plan.values_kept?
      end
    end
  end
end
