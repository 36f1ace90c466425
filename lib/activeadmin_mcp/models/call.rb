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
  end
end
