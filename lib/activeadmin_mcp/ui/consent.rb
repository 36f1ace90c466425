# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's actions for an OAuth client's request. Each reads the request anew, from its own query.
    module Consent
      # @rbs @authorization: Oauth::Authorization
      # @rbs @grant_form: GrantForm

      ROUTES = { consent: :get, allow: :post, deny: :post }.freeze

      #: () -> void
      def consent = with_authorization { show_consent }

      #: () -> void
      def allow
        with_authorization do
          next show_consent(status: 422) unless params[:grant].respond_to?(:permit) && @grant_form.valid?

          send_back(@authorization.allow(user: mcp_user, **@grant_form.reach))
        end
      end

      #: () -> void
      def deny = with_authorization { send_back(@authorization.deny) }

      private

      #: () { () -> void } -> void
      def with_authorization
        return show_notice("consent.no_user", status: 403) unless may_hold_tokens?

        @authorization = Oauth::Authorization.new(request.query_string, issuer)
        fault = @authorization.fault_url
        return send_back(fault) if fault

        @grant_form = GrantForm.new(GrantForm.choices(self), (params[:grant] if request.post?), @authorization.scopes)
        yield
      rescue Oauth::Error => e
        show_notice("consent.refused", status: 400, reason: e.message, code: e.code)
      end

      # The authorization endpoint adds the path at which the client reached it.
      #: () -> String
      def issuer
        mount = params[:mcp_mount].to_s
        raise Oauth::Error.new("invalid_request", "Start from the client.") unless Access::Mount.at?(mount)

        "#{request.base_url}#{request.script_name}#{mount}"
      end

      # Chrome holds a form's redirects to `form-action` too.
      #: (?status: Integer) -> void
      def show_consent(status: 200)
        request.content_security_policy = request.content_security_policy&.clone&.tap(&:form_action)
        show("consent", Words.t("consent.title"), status:)
      end

      # Not `redirect_to`, which would log the code.
      #: (String) -> void
      def send_back(url) = head(:see_other, location: url)
    end
  end
end
