# frozen_string_literal: true

module ActiveadminMcp
  # An OAuth client. Only those that registered themselves are saved.
  class Client < Record
    # Long enough for its user to sign in and decide.
    UNUSED_LIFE = 24 * 60 * 60
    # A client whose grant has ended keeps its id, and signs in with it again.
    IDLE_LIFE = 90 * UNUSED_LIFE
    UNKNOWN = "This client is not registered. Remove the server from it, and add it again."

    self.table_name = "mcp_clients"

    serialize :redirect_uris, coder: JSON

    # From its metadata. `url` is where that was found, if it is a document.
    #: (String, ?String?) -> Client
    def self.read(body, url = nil)
      read = Core.read_client(body, url)
      raise Oauth::Error.new(read["error"], read["error_description"]) if read.key?("error")

      new({ name: read["name"], redirect_uris: read["redirect_uris"], identifier: url })
    end

    #: (String) -> Client
    def self.registered(identifier)
      find_by(identifier:) || raise(Oauth::Error.new("invalid_client", UNKNOWN))
    end

    #: () -> untyped
    def self.unused = where(expires_at: ..Time.now)

    #: (String) -> void
    def self.keep(identifier) = where(identifier:).update_all(expires_at: Time.now + IDLE_LIFE)
  end
end
