# frozen_string_literal: true

module ActiveadminMcp
  # An OAuth client. Only those that registered themselves are saved.
  class Client < Record
    # Long enough for its user to sign in and decide.
    UNUSED_LIFE = 24 * 60 * 60
    # A client whose grant has ended keeps its id, and signs in with it again.
    IDLE_LIFE = 90 * UNUSED_LIFE

    self.table_name = "mcp_clients"

    serialize :redirect_uris, coder: JSON

    #: () -> untyped
    def self.unused = where(expires_at: ..Time.now)

    #: (String) -> void
    def self.keep(identifier) = where(identifier:).update_all(expires_at: Time.now + IDLE_LIFE)
  end
end
