# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's controller. Each user reaches only their own rows.
    module Actions
      # @rbs @approval: untyped
      # @rbs @approvals: untyped
      # @rbs @calls: untyped
      # @rbs @calls_page: Integer
      # @rbs @more_calls: bool
      # @rbs @new_token: ApiToken?
      # @rbs @page_title: String
      # @rbs @token_form: TokenForm?
      # @rbs @tokens: untyped

      CALLS_PER_PAGE = 25
      LAST_PAGE = 1_000_000

      #: () -> void
      def index = show_overview

      # The token is drawn in this reply, because a redirect would have to carry it in the session.
      #: () -> void
      def create_token
        return head(:forbidden) unless mcp_tokens?

        form = @token_form = token_form(params[:token])
        @new_token = form.create(mcp_user)
        @token_form = nil if @new_token
        show_overview(status: @new_token ? 200 : 422)
      end

      #: () -> void
      def revoke_token
        token = mine(ApiToken).find_by(id: params[:id].to_s) or return show_missing
        token.revoke!
        redirect_to({ action: :index }, notice: Words.t("tokens.revoked"), status: :see_other)
      end

      #: () -> void
      def approval
        @approval = own_approval or return show_missing
        show("approval", Words.t("approval.title"))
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
        flash[:alert] = Words.t("approval.too_late") unless yield approval
        redirect_to({ action: :approval, id: approval.id }, status: :see_other)
      end

      #: () -> untyped
      def own_approval = (mine(Approval).find_by(id: params[:id].to_s) if Approval.table_exists?)

      #: (?status: Integer) -> void
      def show_overview(status: 200)
        return show("notice", Words.t("title"), notice_text: Words.t("no_user")) unless mcp_user

        load_tokens if mcp_tokens?
        load_calls if Call.table_exists?
        show("overview", Words.t("title"), status:)
      end

      #: () -> void
      def load_tokens
        @token_form ||= token_form(nil)
        @tokens = mine(ApiToken).where(revoked_at: nil).order(created_at: :desc).to_a
      end

      #: () -> void
      def load_calls
        @approvals = mine(Approval).waiting.includes(:token).order(:id).to_a
        @calls_page = params[:page].to_s.to_i.clamp(1, LAST_PAGE)
        calls = mine(Call).includes(:token).order(created_at: :desc, id: :desc)
                          .offset((@calls_page - 1) * CALLS_PER_PAGE).limit(CALLS_PER_PAGE + 1).to_a
        @calls = calls.first(CALLS_PER_PAGE)
        @more_calls = calls.size > CALLS_PER_PAGE
      end

      # Not through `permit`, which would drop a malformed list of resources, and so widen the token.
      #: (untyped) -> TokenForm
      def token_form(given) = TokenForm.new(TokenForm.choices(self), given.try(:to_unsafe_h))

      # The same for another user's row as for none.
      #: () -> void
      def show_missing = show("notice", Words.t("title"), status: 404, notice_text: Words.t("missing"))

      #: (String, String, ?status: Integer, **untyped) -> void
      def show(template, title, status: 200, **locals)
        @page_title = title
        no_store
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
      def mcp_tokens?
        config = ActiveadminMcp.config
        config.authentication_method == :token && mcp_user.is_a?(config.user_class.constantize)
      end
    end
  end
end
