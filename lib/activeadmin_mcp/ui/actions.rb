# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's controller: its overview, and what its other actions share. Each user reaches only their own rows.
    module Actions
      # @rbs @activity: Activity?
      # @rbs @approvals: untyped
      # @rbs @page_title: String
      # @rbs @plans: untyped
      # @rbs @user: untyped

      LAST_PAGE = 1_000_000

      #: () -> void
      def index = show_overview

      private

      # The adapter has never heard of this page.
      #: () -> void
      def authorize_access! = nil

      #: (?status: Integer) -> void
      def show_overview(status: 200)
        return show_notice("no_user") unless mcp_user

        load_tokens
        if mcp_migrated?
          waiting = mine(Approval).waiting.includes(:token).order(:id)
          @approvals = waiting.reject { |one| one.token&.active? == false }
          @plans = mine(Plan).under_way.where(stop_reason: nil).order(:id)
                             .map { |plan| PlanView.new(plan, mcp_user, request) }
          @activity = Activity.new(mcp_user, request, mcp_page_number)
        end
        show("overview", Wording.t("title"), status:)
      end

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

      #: (untyped, ?Symbol) -> untyped
      def find_mine(model, param = :id) = (mine(model).find_by(id: params[param].to_s) if mcp_migrated?)

      #: () -> bool
      def mcp_migrated? = [Call, Approval, Plan].all?(&:table_exists?)

      #: () -> Integer
      def mcp_page_number = params[:page].to_s.to_i.clamp(1, LAST_PAGE)

      #: () -> untyped
      def mcp_user
        further = ActiveadminMcp.config.current_user_method
        Admin.undecorate(current_active_admin_user || (send(further) if further && respond_to?(further, true)))
      end

      #: () -> bool
      def may_hold_tokens? = mcp_user.is_a?(ActiveadminMcp.config.user_class.constantize)
    end
  end
end
