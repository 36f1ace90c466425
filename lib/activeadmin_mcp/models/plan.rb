# frozen_string_literal: true

module ActiveadminMcp
  # Many calls that are checked together, approved once and run one by one. Each of its moves is one conditional
  # UPDATE, so any server can go on with it.
  class Plan < Record
    LIFE = 60 * 60
    # The one reason for a stop that applying again does not lift.
    BY_PERSON = "person"

    self.table_name = "mcp_plans"

    belongs_to :token, class_name: "ActiveadminMcp::ApiToken", optional: true

    serialize :not_undone, coder: JSON
    serialize :upload_keys, coder: JSON

    #: () -> untyped
    def self.expired = where(expires_at: ..Time.now)

    #: () -> untyped
    def self.under_way = where(finished_at: nil, expires_at: Time.now..).where.not(started_at: nil)

    #: () -> untyped
    def items = PlanItem.where(plan_id: id)

    #: () -> String
    def status
      return "done" if finished_at
      return "stopped" if stop_reason
      return "running" if started_at

      checked_at ? "ready" : "checking"
    end

    # An undo's items each have a tool of their own.
    #: () -> bool
    def undo? = tool.nil?

    #: () -> bool
    def lapsed? = finished_at.nil? && !expires_at.future?

    #: () -> bool
    def stopped_by_person? = stop_reason == BY_PERSON && finished_at.nil?

    # Whether its old and new values are still kept.
    #: () -> bool
    def values_kept? = expires_at.future? || created_at > ActiveadminMcp.config.history_days.days.ago

    #: () -> Array[Hash[String, untyped]]
    def summary = Cipher.unseal(self[:summary]) || []

    # Each item is in one of the first four.
    #: () -> Hash[Symbol, Integer]
    def counts
      states = Plan.uncached { items.group(:state).count }
      { applied: %w[applied unconfirmed], failed: %w[failed died], skipped: %w[problem],
        remaining: %w[unchecked ready running], unconfirmed: %w[unconfirmed], died: %w[died] }
        .transform_values { |names| states.slice(*names).values.sum }
    end

    # Its approval and its uploads last as long as it does.
    #: () -> void
    def keep_alive
      return if finished_at

      update_columns(expires_at: Time.now + LIFE)
      Approval.waiting.where(plan_id: id).update_all(expires_at:)
      StoredFile.live.where(owner:, key: upload_keys).update_all(expires_at:) if upload_keys
    end

    #: (confirm: String?, summary: Array[untyped]) -> void
    def finish_checking(confirm:, summary:)
      move({ checked_at: nil }, checked_at: Time.now, confirm:, summary: Cipher.seal(summary))
    end

    # Also goes on after a stop that was not a person's.
    #: () -> void
    def start
      move({ started_at: nil, stop_reason: nil }, started_at: Time.now) unless started_at
      move({ stop_reason: }, stop_reason: nil) if stop_reason && !stopped_by_person?
    end

    #: (String, ?at_item: Integer) -> void
    def stop(reason, at_item: stopped_at_item)
      unstopped = reason == BY_PERSON ? {} : { stop_reason: nil } #: Hash[Symbol, untyped]
      move({ finished_at: nil, **unstopped }, stop_reason: reason, stopped_at_item: at_item)
    end

    #: () -> void
    def release = move({ stop_reason: BY_PERSON }, stop_reason: nil)

    #: () -> void
    def finish = move({ finished_at: nil }, finished_at: Time.now)

    # Someone else may have stopped it.
    #: () -> bool
    def stopped_now? = Plan.uncached { Plan.where(id:).pick(:stop_reason) }.present?

    private

    #: (Hash[Symbol, untyped], **untyped) -> void
    def move(from, **changes)
      Plan.where(id:, **from).update_all(changes)
      reload
    end
  end
end
