# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's actions for tokens and connected apps.
    module TokenActions
      # @rbs @apps: untyped
      # @rbs @new_token: ApiToken?
      # @rbs @revoked: untyped
      # @rbs @token_form: TokenForm?
      # @rbs @tokens: untyped

      MOST_REVOKED = 20

      # The token is drawn in this reply, because a redirect would have to carry it in the session.
      #: () -> void
      def create_token
        return head(:forbidden) unless mcp_tokens?

        form = @token_form = token_form(request.request_parameters["token"])
        return show_overview(status: 422) unless form.valid?
        unless form.first_sending?
          return redirect_to({ action: :index }, alert: Wording.t("tokens.sent_twice"), status: :see_other)
        end

        @new_token = form.create(mcp_user)
        @token_form = nil
        show_overview
      end

      #: () -> void
      def revoke_token
        token = mine(ApiToken).find_by(id: params[:id].to_s) or return show_missing
        token.revoke!
        redirect_to({ action: :index }, notice: Wording.t("tokens.revoked"), status: :see_other)
      end

      private

      #: () -> void
      def load_tokens
        return unless ActiveadminMcp.config.oauth || mcp_tokens?

        all = mine(ApiToken).order(id: :desc)
        all.where(revoked_at: nil).each { |token| token.follow_password_of(mcp_user) }
        grants, tokens = all.where(revoked_at: nil).partition { |token| token.try(:client_id) }
        @revoked = all.where.not(revoked_at: nil).reorder(revoked_at: :desc).limit(MOST_REVOKED).to_a
        @apps = connected(grants) if ActiveadminMcp.config.oauth
        return unless mcp_tokens?

        @token_form ||= token_form(nil)
        @tokens = tokens
      end

      # A grant gets its refresh token when the app exchanges its code.
      #: (Array[untyped]) -> Array[untyped]
      def connected(grants)
        exchanged = Credential.where(kind: "refresh", grant_id: grants.map(&:id)).distinct.pluck(:grant_id)
        grants.select { |grant| grant.active? && exchanged.include?(grant.id) }
      end

      #: (untyped) -> TokenForm
      def token_form(given) = TokenForm.new(TokenForm.choices(self), given)

      #: () -> bool
      def mcp_tokens? = ActiveadminMcp.config.authentication_method == :token && may_hold_tokens?
    end
  end
end
