# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's controller. Each user reaches only their own rows.
    module Actions
      # @rbs @approval: untyped
      # @rbs @approvals: untyped
      # @rbs @apps: untyped
      # @rbs @caller: untyped
      # @rbs @calls: untyped
      # @rbs @calls_page: Integer
      # @rbs @more_calls: bool
      # @rbs @new_token: ApiToken?
      # @rbs @page_title: String
      # @rbs @token_form: TokenForm?
      # @rbs @tokens: untyped
      # @rbs @user: untyped

      CALLS_PER_PAGE = 25
      LAST_PAGE = 1_000_000

      #: () -> void
      def index = show_overview

      # The token is drawn in this reply, because a redirect would have to carry it in the session.
      #: () -> void
      def create_token
        return head(:forbidden) unless mcp_tokens?

        form = @token_form = token_form(request.request_parameters["token"])
        @new_token = form.create(mcp_user)
        @token_form = nil if @new_token
        show_overview(status: @new_token ? 200 : 422)
      end

      #: () -> void
      def revoke_token
        token = mine(ApiToken).find_by(id: params[:id].to_s) or return show_missing
        token.revoke!
        redirect_to({ action: :index }, notice: Wording.t("tokens.revoked"), status: :see_other)
      end

      #: () -> void
      def approval
        @approval = own_approval or return show_missing
        show("approval", Wording.t("approval.title"))
      end

      #: () -> void
      def approve = decide(&:approve)

      #: () -> void
      def reject = decide(&:reject)

      private

      # The adapter has never heard of this page.
      #: () -> void
      def authorize_access! = nil

      #: () { (untyped) -> bool } -> void
      def decide
        approval = own_approval or return show_missing
        flash[:alert] = Wording.t("approval.too_late") unless yield approval
        redirect_to({ action: :approval, id: approval.id }, status: :see_other)
      end

      #: () -> untyped
      def own_approval = (mine(Approval).find_by(id: params[:id].to_s) if Approval.table_exists?)

      #: (?status: Integer) -> void
      def show_overview(status: 200)
        return show_notice("no_user") unless mcp_user

        load_tokens
        if [Call, Approval].all?(&:table_exists?)
          load_approvals
          load_calls
        end
        show("overview", Wording.t("title"), status:)
      end

      #: () -> void
      def load_tokens
        oauth = ActiveadminMcp.config.oauth
        return unless oauth || mcp_tokens?

        unrevoked = mine(ApiToken).where(revoked_at: nil).order(created_at: :desc)
        unrevoked.each { |token| token.follow_password_of(mcp_user) }
        grants, tokens = unrevoked.reject(&:revoked_at).partition { |token| token.try(:client_id) }
        @apps = grants.select(&:active?) if oauth
        return unless mcp_tokens?

        @token_form ||= token_form(nil)
        @tokens = tokens
      end

      #: () -> void
      def load_approvals
        @approvals = mine(Approval).waiting.includes(:token).order(:id).reject { |one| one.token&.active? == false }
      end

      #: () -> void
      def load_calls
        @calls_page = params[:page].to_s.to_i.clamp(1, LAST_PAGE)
        @caller = mine(ApiToken).find_by(id: params[:token_id].to_s) if params.key?(:token_id)
        calls = mine(Call).where({ token: @caller }.compact).includes(:token).order(created_at: :desc, id: :desc)
                          .offset((@calls_page - 1) * CALLS_PER_PAGE).limit(CALLS_PER_PAGE + 1).to_a
        @calls = calls.first(CALLS_PER_PAGE)
        @more_calls = calls.size > CALLS_PER_PAGE
      end

      #: (untyped) -> TokenForm
      def token_form(given) = TokenForm.new(TokenForm.choices(self), given)

      # The same for another user's row as for none.
      #: () -> void
      def show_missing = show_notice("missing", status: 404)

      #: (String, ?status: Integer, **untyped) -> void
      def show_notice(key, status: 200, **values)
        show("notice", Wording.t("title"), status:, notice_text: Wording.t(key, **values))
      end

      #: (String, String, ?status: Integer, **untyped) -> void
      def show(template, title, status: 200, **locals)
        @page_title = title
        @user = mcp_user
        no_store
        # So that no other site can lay its own page over these buttons.
        response.headers["X-Frame-Options"] = "DENY"
        render "activeadmin_mcp/#{template}", layout: "active_admin", formats: :html, status:, locals:
      end

      #: (untyped) -> untyped
      def mine(model) = mcp_user ? model.of(mcp_user) : model.none

      #: () -> untyped
      def mcp_user
        further = ActiveadminMcp.config.current_user_method
        Admin.undecorate(current_active_admin_user || (send(further) if further && respond_to?(further, true)))
      end

      #: () -> bool
      def mcp_tokens? = ActiveadminMcp.config.authentication_method == :token && may_hold_tokens?

      #: () -> bool
      def may_hold_tokens? = mcp_user.is_a?(ActiveadminMcp.config.user_class.constantize)
    end
  end
end
