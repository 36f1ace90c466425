# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # Finds the agent behind an HTTP request.
    class Authentication
      # @rbs @config: Configuration
      # @rbs @request: untyped

      # Finer bookkeeping would make every call a write.
      LAST_USE_PRECISION = 60

      #: (untyped) -> void
      def initialize(request)
        @request = request
        @config = ActiveadminMcp.config
      end

      #: () -> Admin::Agent?
      def agent
        access_token = presented_access_token
        return grant_agent(access_token) if access_token

        method = @config.authentication_method
        return token_agent if method == :token

        user = method.call(@request)
        Admin::Agent.new(user:, request: @request) if Admin::UserCheck.active?(user)
      end

      # Whether one was sent, good or not.
      #: () -> boolish
      def token? = presented_token || presented_access_token

      # RFC 6750, section 3.1: an error is named only when a token was sent.
      #: () -> String
      def challenge
        parts = { realm: "mcp", error: ("invalid_token" if token?) }
        parts.merge!(resource_metadata: Mount.metadata_url(@request), scope: "read write") if @config.oauth
        "Bearer #{parts.compact.map { |name, value| "#{name}=#{value.dump}" }.join(", ")}"
      end

      private

      #: () -> Admin::Agent?
      def token_agent
        raw_token = presented_token or return
        agent_for(ApiToken.find_by(token_digest: Digest::SHA256.hexdigest(raw_token)))
      end

      # RFC 8707: it is good only at the URL that it was granted for, which may be one tenant's.
      #: (String) -> Admin::Agent?
      def grant_agent(access_token)
        grant = Credential.grant_by_access(access_token) or return
        agent_for(grant, read_only: grant.read_only?) if Mount.same?(Mount.url(@request), grant.audience)
      end

      #: (untyped, ?read_only: bool) -> Admin::Agent?
      def agent_for(token, read_only: false)
        return unless Admin::UserCheck.accepts?(token, @request)

        note_use(token)
        Admin::Agent.new(user: token.user, request: @request, token:, read_only:)
      end

      #: (?String) -> String?
      def presented_token(header = @config.auth_header_name)
        @request.headers[header].to_s.b.strip.sub(/\Abearer(\s+|\z)/i, "").presence
      end

      # OAuth's clients know of no other header.
      #: () -> String?
      def presented_access_token
        token = presented_token("Authorization") if @config.oauth
        token if token&.start_with?(Credential::ACCESS_PREFIX)
      end

      #: (untyped) -> void
      def note_use(token)
        now = Time.now
        token.update_column(:last_used_at, now) unless token.last_used_at&.after?(now - LAST_USE_PRECISION)
      end
    end
  end
end
