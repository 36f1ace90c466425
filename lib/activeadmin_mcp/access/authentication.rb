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

      #: () -> Agent?
      def agent
        method = @config.authentication_method
        return token_agent if method == :token

        user = method.call(@request)
        Agent.new(user:, request: @request) if active?(user)
      end

      # RFC 6750, section 3.1: an error is named only when a token was sent.
      #: () -> String
      def challenge = presented_token ? 'Bearer realm="mcp", error="invalid_token"' : 'Bearer realm="mcp"'

      private

      #: () -> Agent?
      def token_agent
        raw_token = presented_token or return
        token = ApiToken.find_by(token_digest: Digest::SHA256.hexdigest(raw_token))
        return unless token&.active? && belongs_to_admin?(token) && active?(token.user)

        note_use(token)
        Agent.new(user: token.user, request: @request, token:)
      end

      #: () -> String?
      def presented_token
        @request.headers[@config.auth_header_name].to_s.b.strip.sub(/\Abearer(\s+|\z)/i, "").presence
      end

      # If user_class changes, old tokens must not sign in whoever has the same id.
      #: (untyped) -> bool
      def belongs_to_admin?(token)
        user_class = @config.user_class.constantize
        token.user_type == user_class.polymorphic_name && token.user.is_a?(user_class)
      end

      #: (untyped) -> boolish
      def active?(user) = user && (!user.respond_to?(:active_for_authentication?) || user.active_for_authentication?)

      #: (untyped) -> void
      def note_use(token)
        now = Time.now
        token.update_column(:last_used_at, now) unless token.last_used_at&.after?(now - LAST_USE_PRECISION)
      end
    end
  end
end
