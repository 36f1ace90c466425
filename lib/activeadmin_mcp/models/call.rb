# frozen_string_literal: true

module ActiveadminMcp
  # One writing call in the audit trail. Its `outcome` is nil until it has finished.
  class Call < Record
    self.table_name = "mcp_calls"

    belongs_to :user, polymorphic: true, optional: true
    belongs_to :token, class_name: "ActiveadminMcp::ApiToken", optional: true

    # These are written as the core's JSON text, which keeps every digit.
    #: () -> Hash[String, untyped]
    def arguments = JSON.parse(self[:arguments])

    #: () -> Hash[String, untyped]?
    def effects = self[:effects]&.then { |text| JSON.parse(text) }

    # Those whose old and new values are past `config.history_days`.
    #: () -> untyped
    def self.past_history = where(created_at: ..ActiveadminMcp.config.history_days.days.ago)

    # What it did to each record, with old and new values. Nil once they are no longer kept.
    #: () -> Array[Hash[String, untyped]]?
    def history = (Cipher.unseal(self[:history]) if created_at > ActiveadminMcp.config.history_days.days.ago)
  end
end
