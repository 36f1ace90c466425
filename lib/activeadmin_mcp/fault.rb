# frozen_string_literal: true

module ActiveadminMcp
  # Matches, in a `rescue`, whatever an app's code can raise without meaning to stop the process.
  module Fault
    KINDS = [StandardError, ScriptError, SystemStackError, SecurityError].freeze

    #: (untyped) -> bool
    def self.===(error) = KINDS.any? { |kind| error.is_a?(kind) }

    # An exception's text may hold SQL or personal data, so it goes to the app and never to the agent.
    #: (untyped) -> nil
    def self.report(error)
      Rails.logger&.error("[activeadmin_mcp] #{error.class} at #{error.backtrace&.first}")
      Rails.error.report(error, handled: true, severity: :error, source: "activeadmin_mcp")
      nil
    end
  end
end
