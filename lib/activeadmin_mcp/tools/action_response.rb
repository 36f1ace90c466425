# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What the controller answered: a redirect, a page, JSON or a file. HTML and scripts are never passed on.
    class ActionResponse
      # @rbs @body: String
      # @rbs @bytes: Integer
      # @rbs @content: Hash[Symbol, untyped]?
      # @rbs @secrets: Admin::Secrets
      # @rbs @tool: Admin::ExposedAction
      # @rbs @visit: Admin::Visit

      # The rest of a larger response is counted, but not kept.
      MOST_BYTES = 5 * 1024 * 1024
      JSON_TYPE = %r{[/+]json\z}
      # Scripts and Turbo streams are HTML by another route.
      PAGE_TYPE = /html|javascript/
      TEXT_TYPE = %r{\Atext/|[/+](?:json|x-ndjson|xml|csv|yaml|x-yaml)\z}
      WITHHELD = "The action answered in a format that was not requested, so its response is left out. " \
                 "To have it, declare format: :%s in the action's mcp: options."

      #: (Admin::ExposedAction, Admin::Visit, Admin::Secrets) -> void
      def initialize(tool, visit, secrets)
        @tool = tool
        @visit = visit
        @secrets = secrets
        @body = "".b
        @bytes = 0
      end

      #: () -> void
      def read
        @visit.response.each do |chunk|
          @bytes += chunk.bytesize
          @body << chunk.b if @body.bytesize <= MOST_BYTES
        end
      end

      #: () -> Hash[Symbol, untyped]
      def head
        response = @visit.response
        location = @tool.redirect? ? response.location : @visit.location if redirect?
        where = location ? { redirect_to: location } : { rendered: true }
        { status: response.status, **where }
      end

      #: () -> Hash[Symbol, untyped]
      def content
        @content ||= case kind
                     when :page then page_text
                     when :file then { file:, **page_text }
                     else {}
                     end
      end

      # The parts that the core places itself.
      #: () -> Hash[Symbol, untyped]
      def payloads
        return {} if @visit.error || !whole?
        return { json: text } if kind == :json
        return { script: text.scrub } if kind == :page && type.include?("javascript")

        kind == :file && !textual? && !PAGE_TYPE.match?(type) ? { blob: [@body].pack("m0") } : {}
      end

      #: () -> String?
      def note
        return format(WITHHELD, @visit.switched_format) if kind == :withheld
        return if whole? || (kind == :page && !@tool.text?)

        "The response has #{@bytes} bytes, which is too large to return."
      end

      private

      #: () -> Symbol?
      def kind
        return if redirect?
        return :withheld if unrequested?
        return :file if disposition.present?
        return :page if PAGE_TYPE.match?(type)
        return if @bytes.zero?

        JSON_TYPE.match?(type) ? :json : :file
      end

      # A callback that keeps this user from the CSV, say, was asked about another format.
      #: () -> boolish
      def unrequested? = @visit.switched_format && @bytes.positive? && !PAGE_TYPE.match?(type)

      #: () -> Hash[Symbol, untyped]
      def page_text
        @tool.text? && whole? && type.include?("html") ? { text: Admin::Html::PageText.new(text, @secrets).to_s } : {}
      end

      #: () -> Hash[Symbol, untyped]
      def file
        { name: file_name, type:, bytes: @bytes, text: (text if textual? && !PAGE_TYPE.match?(type)) }.compact
      end

      # RFC 6266: Rails sends the name in ASCII, and again in UTF-8.
      #: () -> String
      def file_name
        given = disposition[/filename\*=UTF-8''([^;]+)/i, 1] || disposition[/filename="?([^";]+)/i, 1]
        given ? Rack::Utils.unescape_path(given) : [@tool.action.name, Mime::Type.lookup(type).symbol].compact.join(".")
      end

      # Text in another encoding goes as bytes, so that nothing is lost.
      #: () -> bool
      def textual? = TEXT_TYPE.match?(type) && (!whole? || text.valid_encoding?)

      #: () -> String
      def text = String.new(@body, encoding: Encoding::UTF_8)

      #: () -> bool
      def whole? = @bytes <= MOST_BYTES

      #: () -> bool
      def redirect? = (300..399).cover?(@visit.response.status) && @visit.response.location.present?

      #: () -> String
      def type = @visit.response.media_type.presence || "application/octet-stream"

      #: () -> String
      def disposition = @visit.response.headers["Content-Disposition"].to_s
    end
  end
end
