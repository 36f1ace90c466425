# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # For the MCP page's templates.
    module Helpers
      # They are inline, so that the page needs nothing of the host's asset pipeline.
      STYLE, SCRIPT, UPLOAD_STYLE, UPLOAD_SCRIPT =
        %w[page.css page.js upload.css upload.js].map { |name| File.read("#{__dir__}/#{name}").html_safe.freeze }

      #: (String, **untyped) -> String
      def mcp_t(key, **values) = Wording.t(key, **values)

      # The words are escaped, and so is each value that is not markup already.
      #: (String, **untyped) -> String
      def mcp_html(key, **values)
        marks = values.to_h { |name, _| [name, "%{#{name}}"] }
        parts = mcp_t(key, **marks).split(/(%\{\w+\})/)
        safe_join(parts.map { |part| marks.key(part)&.then { |name| values[name] } || part })
      end

      # ActiveAdmin 3's layout has no viewport, so a phone would draw the page at a desktop's width.
      #: () -> String
      def mcp_assets
        nonce = content_security_policy_nonce
        viewport = tag.meta(name: "viewport", content: "width=device-width, initial-scale=1")
        safe_join([(viewport if ActiveAdmin::VERSION.to_i < 4), tag.style(STYLE, nonce:), tag.script(SCRIPT, nonce:)])
      end

      #: (String, untyped, ?primary: bool, **untyped) -> String
      def mcp_button(label, url, primary: false, **params)
        button_to(label, url, params:, class: class_names("action-item-button", "mcp-primary": primary),
                              form: { class: "mcp-button", data: { turbo: false } })
      end

      #: (String) -> String
      def mcp_text(text) = tag.span(Wording::ArgumentList.visible(text), class: "mcp-text")

      #: (String) -> Array[[String, String]]
      def mcp_arguments(json)
        Wording::ArgumentList.rows(json).map { |path, text| [path.tr("_", " ").upcase_first, text] }
      end

      #: (Hash[String, untyped]) -> Hash[String, Array[String]]
      def mcp_preview(result) = Wording::PreviewList.new(result).to_h

      # Whose call, plan or approval it is.
      #: (untyped) -> String
      def mcp_caller(row)
        return row.token&.name.presence || mcp_t("tokens.unnamed") if row.token_id

        mcp_t(row.try(:owner)&.start_with?("person/") ? "tokens.you" : "tokens.none")
      end

      #: () -> String
      def mcp_upload_assets
        safe_join([tag.style(UPLOAD_STYLE, nonce: content_security_policy_nonce),
                   tag.script(UPLOAD_SCRIPT, nonce: content_security_policy_nonce)])
      end

      #: (String, String) -> String
      def mcp_badge(text, tone) = tag.span(text, class: "mcp-badge mcp-#{tone}")

      # A button that is one step away, so that a second click on what stood there cannot press it.
      #: (String, String, String) -> String
      def mcp_second_step(summary, question, button)
        tag.details(safe_join([tag.summary(summary), tag.p(question), button]), class: "mcp-step")
      end

      #: (untyped) -> String
      def mcp_time(time)
        return mcp_t("tokens.never") unless time

        span = time_ago_in_words(time)
        time_tag(time, mcp_t(time.future? ? "time.ahead" : "time.ago", span:), title: pretty_format(time))
      end
    end
  end
end
