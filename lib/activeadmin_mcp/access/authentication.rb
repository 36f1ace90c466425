# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # Finds the agent behind an HTTP request.
    class Authentication
      # @rbs @config: Configuration
      # @rbs @request: untyped

      # Finer bookkeeping would make every call a write.
      LAST_USE_PRECISION = 60

      # Whether a token or a grant still lets its user in. If user_class changes, an old one must not sign in
      # whoever has the same id.
      #: (untyped, untyped) -> boolish
      def self.accepts?(token, request)
        model = ActiveadminMcp.config.user_class.constantize
        return false unless token&.active? && token.user_type == model.polymorphic_name

        user = token.association(:user).target = find_user(model, token.user_id, request)
        token.follow_password_of(user) if user
        token.active? && active?(user)
      end

      # A default scope may need the tenant that `around_call` sets, and that needs the user.
      #: (untyped, untyped, untyped) -> untyped
      def self.find_user(model, id, request)
        key = { model.primary_key => id }
        return model.find_by(key) unless ActiveadminMcp.config.around_call && model.scope_attributes?

        user = model.unscoped.find_by(key) or return
        found = Admin::Agent.new(user:, request:).act { model.exists?(key) }
        user if found.nil? ? found_without_tenant?(model, key) : found
      end

      # For when `around_call` declines. A scope that insists on a tenant raises.
      #: (untyped, Hash[untyped, untyped]) -> bool
      def self.found_without_tenant?(model, key)
        model.exists?(key)
      rescue AppError => e
        AppError.expect(e) || false
      end
      private_class_method :found_without_tenant?

      #: (untyped) -> boolish
      def self.active?(user)
        user && (!user.respond_to?(:active_for_authentication?) || user.active_for_authentication?)
      end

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
        Admin::Agent.new(user:, request: @request) if Authentication.active?(user)
      end

      # RFC 6750, section 3.1: an error is named only when a token was sent.
      #: () -> String
      def challenge
        parts = { realm: "mcp", error: ("invalid_token" if presented_token || presented_access_token) }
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
        return unless Authentication.accepts?(token, @request)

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
