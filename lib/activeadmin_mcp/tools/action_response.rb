# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What the controller answered: a redirect, a page, JSON or a file. HTML and scripts are never quoted.
    class ActionResponse
      # @rbs @blob: untyped
      # @rbs @body: untyped
      # @rbs @bytes: Integer
      # @rbs @content: Hash[Symbol, untyped]?
      # @rbs @download: ActionDownload?
      # @rbs @secrets: Admin::Secrets
      # @rbs @tool: Admin::ExposedAction
      # @rbs @visit: Admin::Visit

      # Of a page or JSON, and of any response that is held in memory.
      MOST_BYTES = 5 * 1024 * 1024
      JSON_TYPE = %r{[/+]json\z}
      PAGE_TYPE = OutgoingFile::PAGE_TYPE
      WITHHELD = "The action answered in a format that was not requested, so its response is left out. " \
                 "To have it, declare format: :%s in the action's mcp: options."

      #: (Admin::ExposedAction, Admin::Visit, Admin::Secrets) -> void
      def initialize(tool, visit, secrets)
        @tool = tool
        @visit = visit
        @secrets = secrets
        @body = StringIO.new("".b)
        @bytes = 0
      end

      #: (Array[Effects::Log]) -> void
      def read(logs)
        return @visit.response.each { |chunk| keep(chunk) } unless redirect?

        used = logs.flat_map { |log| log.loaded_records + log.changes.map(&:record) }
        blob = Admin::BlobUrl.blob(@visit.response.location, used)
        # A dry run has a new blob's row, but not its content.
        return unless blob&.service&.exist?(blob.key)

        blob.download { |chunk| keep(chunk) }
        @blob = blob
      end

      #: () -> OutgoingFile?
      def file = download&.file

      #: () -> Hash[Symbol, untyped]
      def head
        response = @visit.response
        location = @tool.redirect? ? response.location : (@visit.location unless @blob) if redirect?
        where = location ? { redirect_to: location } : { rendered: true }
        { status: response.status, **where }
      end

      #: () -> Hash[Symbol, untyped]
      def content = @content ||= (kind in :page | :file) ? page_text : {}

      # The parts that the core places itself.
      #: () -> Hash[Symbol, untyped]
      def payloads
        return {} if @visit.error || !whole?
        return { json: text } if kind == :json

        kind == :page && type.include?("javascript") ? { script: text.scrub } : {}
      end

      #: () -> String?
      def note
        return format(WITHHELD, @visit.switched_format) if kind == :withheld
        return download&.note if kind == :file
        return if whole? || (kind == :page && !@tool.text?)

        "The response has #{@bytes} bytes, which is too large to return."
      end

      private

      # The rest of one that no token could hold is counted, but not kept.
      #: (String) -> void
      def keep(chunk)
        @bytes += chunk.bytesize
        @body = on_disk unless whole?
        @body.write(chunk) if @bytes <= StoredFile::MOST_LIVE_BYTES
      end

      #: () -> untyped
      def on_disk
        @body.is_a?(StringIO) ? Tempfile.new("mcp", binmode: true).tap { |file| file.write(@body.string) } : @body
      end

      #: () -> ActionDownload?
      def download
        return unless kind == :file

        tempfile = on_disk if !@download && @bytes <= StoredFile::MOST_LIVE_BYTES
        @download ||= ActionDownload.new(@secrets, name: file_name, type:, tempfile:, bytes: @bytes)
      end

      #: () -> Symbol?
      def kind
        return @blob && :file if redirect?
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

      #: () -> String
      def file_name
        return @blob.filename.to_s if @blob

        FileName.in_header(disposition) || [@tool.action.name, Mime::Type.lookup(type).symbol].compact.join(".")
      end

      #: () -> String
      def text = String.new(@body.string, encoding: Encoding::UTF_8)

      #: () -> bool
      def whole? = @bytes <= MOST_BYTES

      #: () -> bool
      def redirect? = (300..399).cover?(@visit.response.status) && @visit.response.location.present?

      #: () -> String
      def type = (@blob ? @blob.content_type : @visit.response.media_type).presence || FileName::UNKNOWN_TYPE

      #: () -> String
      def disposition = @visit.response.headers["Content-Disposition"].to_s
    end
  end
end
