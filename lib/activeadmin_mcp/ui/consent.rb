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
          next show_consent(status: 422) unless choice.is_a?(Hash) && @grant_form.valid?

          send_back(@authorization.allow(user: mcp_user, **@grant_form.reach))
        end
      end

      #: () -> void
      def deny = with_authorization { send_back(@authorization.deny) }

      private

      # An authentication_method that only redirects to the home page leaves no way back to the client's request.
      #: (*untyped) -> untyped
      def process_action(*)
        super.tap { return_after_sign_in if action_name == "consent" && @authorization.nil? && response.redirect? }
      end

      #: () -> void
      def return_after_sign_in
        scope, = Admin::DeviseModel.mappings.find { |_, one| one.class_name == ActiveadminMcp.config.user_class }
        sign_in = sign_in_path(scope)
        return if sign_in.nil? || current_active_admin_user

        request.session[scope ? "#{scope}_return_to" : "return_to_after_authenticating"] = request.fullpath
        response.location = sign_in if URI(response.location).path.to_s.chomp("/") == request.script_name
      end

      # Devise's, or that of Rails' own authentication.
      #: (Symbol?) -> String?
      def sign_in_path(scope)
        name = ["new", *scope, "session_path"].join("_")
        Rails.application.routes.url_helpers.try(name, script_name: request.script_name)
      end

      #: () { () -> void } -> void
      def with_authorization
        return show_notice("consent.no_user", status: 403) unless may_hold_tokens?
        return show_notice("unmigrated", status: 503) unless Credential.table_exists?

        @authorization = Oauth::Authorization.new(request.query_string)
        fault = @authorization.fault_url
        return send_back(fault) if fault

        @grant_form = GrantForm.new(GrantForm.choices(self), choice, @authorization.scopes)
        yield
      rescue Oauth::Error => e
        show_notice("consent.refused", status: 400, reason: e.message, code: e.code)
      end

      # From the body alone, because the query is the client's.
      #: () -> untyped
      def choice = request.request_parameters["grant"]

      # Chrome holds a form's redirects to `form-action` too.
      #: (?status: Integer) -> void
      def show_consent(status: 200)
        request.content_security_policy = request.content_security_policy&.clone&.tap(&:form_action)
        show("consent", Wording.t("consent.title"), status:)
      end

      # Not `redirect_to`, which would log the code.
      #: (String) -> void
      def send_back(url) = head(:see_other, location: url)
    end
  end
end
