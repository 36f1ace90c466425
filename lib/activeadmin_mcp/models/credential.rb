# frozen_string_literal: true

module ActiveadminMcp
  # The digest of an OAuth code, access token or refresh token. Its grant is an ApiToken with a `client_id`,
  # whose own secret nobody was told, so every safeguard treats a grant as the token that it is.
  class Credential < Record
    LIVES = { "code" => 60, "access" => 60 * 60, "refresh" => 30 * 24 * 60 * 60 }.freeze
    # Clients refresh from several requests at once.
    REUSE_SECONDS = 120
    ACCESS_PREFIX = "aamcp_access_"
    GRANT_BY_ACCESS = "SELECT mcp_api_tokens.*, mcp_credentials.read_only FROM mcp_credentials " \
                      "JOIN mcp_api_tokens ON mcp_api_tokens.id = mcp_credentials.grant_id " \
                      "WHERE mcp_credentials.digest = ? AND mcp_credentials.expires_at > ?"

    self.table_name = "mcp_credentials"

    belongs_to :grant, class_name: "ActiveadminMcp::ApiToken", optional: true

    #: (String) -> untyped
    def self.expiry(kind) = Time.now + LIVES.fetch(kind)

    # Gives the secret.
    #: (String, untyped, **untyped) -> String
    def self.issue(kind, grant, **attributes)
      secret = "aamcp_#{kind}_#{SecureRandom.hex(32)}"
      insert!({ kind:, grant_id: grant.id, digest: digest(secret), expires_at: expiry(kind), **attributes })
      secret
    end

    # The refresh token that follows one. It is derived, so that refreshes at once all get the same, and the
    # grant never has two.
    #: (String, untyped) -> String
    def self.successor(previous, grant)
      secret = "aamcp_refresh_#{Signature.of("refresh", previous)}"
      made = claim({ kind: "refresh", grant_id: grant.id, digest: digest(secret), expires_at: expiry("refresh") })
      made || !matching(secret).used_at ? secret : successor(secret, grant)
    end

    #: (String) -> untyped
    def self.matching(secret) = uncached { find_by(digest: digest(secret)) }

    # With `read_only`, which says that this access token is narrower than its grant.
    #: (String) -> untyped
    def self.grant_by_access(secret) = ApiToken.find_by_sql([GRANT_BY_ACCESS, digest(secret), Time.now]).first

    #: () -> untyped
    def self.grants = ApiToken.where.not(client_id: nil)

    #: () -> untyped
    def self.live_grants = grants.where(revoked_at: nil, expires_at: Time.now..)

    # One that the audit trail names is kept, for its name.
    #: () -> untyped
    def self.dead_grants
      named = Call.where.not(token_id: nil).select(:token_id)
      grants.where("revoked_at IS NOT NULL OR expires_at < ?", Time.now).where.not(id: named)
    end

    #: () -> untyped
    def self.dead = where(expires_at: ..Time.now).or(where.not(grant_id: live_grants.select(:id)))

    #: (String) -> String
    def self.digest(secret) = Digest::SHA256.hexdigest(secret)

    # Marks it as used, and is true for only one of any number of processes.
    #: () -> bool
    def first_use? = Credential.where(id:, used_at: nil).update_all(used_at: Time.now) == 1

    #: () -> bool
    def just_used? = used_at.nil? || used_at > Time.now - REUSE_SECONDS

    # RFC 7636, section 4.6.
    #: (String) -> bool
    def proved_by?(verifier)
      expected = Digest::SHA256.base64digest(verifier).tr("+/", "-_").delete("=")
      ActiveSupport::SecurityUtils.secure_compare(expected, challenge)
    end
  end
end
