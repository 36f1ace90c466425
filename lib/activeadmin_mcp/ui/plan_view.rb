# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # A plan, for the person who answers for it.
    class PlanView
      # @rbs @approval: Array[untyped]?
      # @rbs @counts: Hash[Symbol, Integer]?
      # @rbs @person: Person?
      # @rbs @user: untyped

      PER_PAGE = 50

      attr_reader :plan #: untyped
      attr_reader :page #: Integer

      #: (untyped, untyped, untyped, ?Integer) -> void
      def initialize(plan, user, request, page = 1)
        @plan = plan
        @user = user
        @page = page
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
        Calls::Plans::Summary.new(plan, @person).lines
      rescue Refusal
        Calls::Plans::Summary.new(plan, nil).lines
      end

      # Each item of this page, with its record if that is known.
      #: () -> Array[[PlanItem, RecordRow?]]
      def items
        found = plan.items.order(:position).offset((page - 1) * PER_PAGE).limit(PER_PAGE).to_a
        changes = Calls::Plans::ItemList.changes(plan, found)
        rows = changes.keys.zip(RecordRow.read(@person, changes.values)).to_h
        found.map { |item| [item, rows[item]] }
      end

      #: () -> bool
      def more? = page * PER_PAGE < plan.items_count

      #: () -> bool
      def undone? = PlanItem.exists?(state: %w[applied unconfirmed], undoes_id: Call.where(plan_id: plan.id).select(:id))

      #: () -> boolish
      def undoable?
        @person&.may_write? && counts.fetch(:applied).positive? && (plan.status != "running" || plan.lapsed?) &&
          plan.values_kept?
      end
    end
  end
end
