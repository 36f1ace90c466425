# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # For the MCP page's templates.
    module Helpers
      # A host's Tailwind build has no classes but ActiveAdmin's own. Without these rules the page still reads.
      STYLE = <<~CSS
        .mcp-page p { margin: 0 0 0.75rem; }
        .mcp-page form.mcp-button { display: inline-block; margin: 0 0.5rem 0 0; }
        .mcp-page input.action-item-button { cursor: pointer; }
        .mcp-page textarea { box-sizing: border-box; width: 100%; margin: 0 0 0.75rem; font: 0.8rem/1.4 monospace; }
        .mcp-page summary { cursor: pointer; white-space: nowrap; }
        .mcp-page form.formtastic { margin-bottom: 1.5rem; }
        .mcp-page .choices-group { columns: 12rem; }
        .mcp-page .mcp-scroll { overflow-x: auto; }
        .mcp-page .mcp-text { white-space: pre-wrap; overflow-wrap: anywhere; }
        .mcp-page .mcp-lines { margin: -0.5rem 0 0.75rem; }
        .mcp-page .mcp-actions { margin: 0.75rem 0; }
        .mcp-page .mcp-actions a { margin-inline-end: 1rem; }
      CSS

      #: (String, **untyped) -> String
      def mcp_t(key, **values) = Wording.t(key, **values)

      #: () -> String
      def mcp_style = tag.style(STYLE.html_safe, nonce: content_security_policy_nonce)

      #: () -> String
      def mcp_endpoint_url = "#{request.base_url}#{request.script_name}#{Access::Mount.path(url_options)}"

      #: (String?) -> String
      def mcp_client_configuration(token)
        headers = { ActiveadminMcp.config.auth_header_name => "Bearer #{token}" } if token
        JSON.pretty_generate({ mcpServers: { admin: { type: "http", url: mcp_endpoint_url, headers: }.compact } })
      end

      #: (String, String) -> String
      def mcp_copy_box(id, text)
        tag.textarea(text, id:, readonly: true, rows: text.lines.size,
                           "aria-label": mcp_t("connect.#{id}"), autocomplete: "off")
      end

      #: (String, untyped, **untyped) -> String
      def mcp_button(label, url, **params)
        button_to(label, url, params:, class: "action-item-button",
                              form: { class: "mcp-button", data: { turbo: false } })
      end

      #: (GrantForm) -> Hash[Symbol, untyped]
      def mcp_access_input(form)
        { as: :select, label: mcp_t("tokens.access"), include_blank: false, required: false,
          collection: form.scopes.index_by { |scope| mcp_t("tokens.#{scope}") } }
      end

      #: (GrantForm) -> Hash[Symbol, untyped]
      def mcp_resources_input(form)
        { as: :check_boxes, label: mcp_t("tokens.resources"), hint: mcp_t("tokens.resources_hint"),
          collection: form.choices }
      end

      #: (untyped) -> String
      def mcp_access(token) = mcp_t(token.scopes.include?("write") ? "tokens.write" : "tokens.read")

      #: (untyped) -> String
      def mcp_resources(token)
        token.resources&.join(", ").presence || mcp_t(token.resources ? "tokens.no_resources" : "tokens.all_resources")
      end

      #: (untyped) -> String
      def mcp_calls_link(token) = link_to(mcp_t("calls.link"), { action: :index, token_id: token.id, anchor: "calls" })

      #: (String) -> String
      def mcp_text(text) = tag.div(Wording::ArgumentList.visible(text), class: "mcp-text")

      #: (String) -> Array[[String, String]]
      def mcp_arguments(json) = Wording::ArgumentList.rows(json)

      #: (Hash[String, untyped]) -> Hash[String, Array[String]]
      def mcp_preview(result) = Wording::PreviewList.new(result).to_h

      #: (untyped) -> String
      def mcp_caller(row) = row.token_id ? row.token&.name.presence || mcp_t("tokens.unnamed") : mcp_t("tokens.none")

      #: (untyped) -> String
      def mcp_time(time)
        return mcp_t("tokens.never") unless time

        span = time_ago_in_words(time)
        time_tag(time, mcp_t(time.future? ? "time.ahead" : "time.ago", span:), title: pretty_format(time))
      end

      #: (untyped) -> String
      def mcp_outcome(call) = mcp_t("outcomes.#{call.outcome || "unfinished"}")

      #: (untyped) -> Array[String]
      def mcp_effects(call) = call.effects&.then { |effects| Wording::EffectsList.new(effects).to_a } || []
    end
  end
end
