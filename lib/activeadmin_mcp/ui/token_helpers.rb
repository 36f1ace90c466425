# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # For the templates that connect an agent and list its tokens.
    module TokenHelpers
      #: () -> String
      def mcp_endpoint_url = "#{request.base_url}#{request.script_name}#{Access::Mount.path(url_options)}"

      #: (String?) -> String
      def mcp_client_configuration(token)
        headers = { ActiveadminMcp.config.auth_header_name => "Bearer #{token}" } if token
        JSON.pretty_generate({ mcpServers: { admin: { type: "http", url: mcp_endpoint_url, headers: }.compact } })
      end

      #: (GrantForm) -> Hash[Symbol, untyped]
      def mcp_access_input(form)
        { as: :select, label: mcp_t("tokens.access"), include_blank: false, required: false,
          collection: form.scopes.index_by { |scope| mcp_t("tokens.#{scope}") } }
      end

      #: (GrantForm) -> Hash[Symbol, untyped]
      def mcp_resources_input(form)
        hint = [mcp_t("tokens.resources_hint"), *mcp_too_many_tools].join(" ")
        { as: :check_boxes, label: mcp_t("tokens.resources"), hint:, collection: form.choices }
      end

      #: () -> String?
      def mcp_too_many_tools
        place = "#{request.host.downcase}#{request.script_name}#{Access::Mount.path(url_options)}"
        agent = Person.at(place, assigns["user"], request) or return
        count = Tools::ClientLimits.excessive_count(agent) or return
        mcp_t("tokens.too_many_tools", tools: count, most: Tools::ClientLimits::MOST_TOOLS)
      end

      #: (untyped) -> String
      def mcp_access(token) = mcp_t(token.scopes.include?("write") ? "tokens.write" : "tokens.read")

      # The button shows only where the page's script runs.
      #: (String, String) -> String
      def mcp_copy_box(id, text)
        label = mcp_t("connect.#{id}")
        box = tag.textarea(text, id:, readonly: true, rows: text.lines.size, "aria-label": label, autocomplete: "off")
        button = tag.button(mcp_t("connect.copy"), type: "button", hidden: true, class: "action-item-button",
                                                   "aria-describedby": id,
                                                   data: { mcp_copy: id, done: mcp_t("connect.copied") })
        tag.div(box + button, class: "mcp-copy")
      end

      #: (untyped) -> String
      def mcp_resources(token)
        names = token.resources or return mcp_t("tokens.all_resources")
        catalog = Admin::Catalog.current
        labels = names.map { |name| catalog.registration(name)&.config&.plural_resource_label || name }
        labels.join(", ").presence || mcp_t("tokens.no_resources")
      end

      #: (untyped) -> String
      def mcp_token_name(token) = token.name.presence || mcp_t("tokens.unnamed")

      # What tells it from another of the same name.
      #: (untyped) -> String
      def mcp_token_mark(token)
        return mcp_t("apps.mark", host: URI(token.redirect_uri).host, number: token.id) if token.try(:client_id)

        token.try(:prefix) ? "#{token.prefix}…" : mcp_t("tokens.mark", number: token.id)
      end

      # Each under its label.
      #: (untyped) -> Hash[String, String]
      def mcp_token_facts(token)
        expiry = token.active? ? mcp_time(token.expires_at) : mcp_t("tokens.expired")
        ending = token.revoked_at ? { revoked_at: mcp_time(token.revoked_at) } : { lifetime: expiry }
        { access: mcp_access(token), resources: mcp_resources(token), created: mcp_time(token.created_at),
          last_used: mcp_time(token.last_used_at), **ending }.transform_keys { |key| mcp_t("tokens.#{key}") }
      end
    end
  end
end
