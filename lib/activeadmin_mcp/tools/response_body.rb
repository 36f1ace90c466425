# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What a visit answered with: the response's own body, or the Active Storage blob that it redirects to.
    class ResponseBody
      # @rbs @io: untyped
      # @rbs @visit: Admin::Visit

      # Of a page or JSON, and of any response that is held in memory.
      MOST_BYTES = 5 * 1024 * 1024

      attr_reader :blob #: untyped
      attr_reader :bytes #: Integer

      #: (Admin::Visit) -> void
      def initialize(visit)
        @visit = visit
        @io = StringIO.new("".b)
        @bytes = 0
      end

      # `records` are those that the call has used.
      #: (Array[untyped]) -> void
      def read(records)
        return @visit.response.each { |chunk| keep(chunk) } unless @visit.redirected?

        found = Admin::BlobUrl.blob(@visit.response.location, records)
        # A dry run has a new blob's row, but not its content.
        return unless found&.service&.exist?(found.key)

        found.download { |chunk| keep(chunk) }
        @blob = found
      end

      #: () -> String
      def type = (blob ? blob.content_type : @visit.response.media_type).presence || FileName::UNKNOWN_TYPE

      #: () -> String
      def disposition = @visit.response.headers["Content-Disposition"].to_s

      #: () -> bool
      def whole? = bytes <= MOST_BYTES

      # Only while it is `whole?`.
      #: () -> String
      def text = String.new(@io.string, encoding: Encoding::UTF_8)

      # The block gives a name for a file that has none.
      #: (Admin::Secrets) { () -> String } -> FilteredFile
      def to_file(secrets)
        name = blob ? blob.filename.to_s : FileName.in_header(disposition) || yield
        FilteredFile.new(secrets, name:, type:, tempfile: (on_disk if keeps?), bytes:)
      end

      private

      # The rest of one that no token could hold is counted, but not kept.
      #: () -> bool
      def keeps? = bytes <= StoredFile::MOST_LIVE_BYTES

      #: (String) -> void
      def keep(chunk)
        @bytes += chunk.bytesize
        @io = on_disk unless whole?
        @io.write(chunk) if keeps?
      end

      #: () -> untyped
      def on_disk
        @io.is_a?(StringIO) ? Tempfile.new("mcp", binmode: true).tap { |file| file.write(@io.string) } : @io
      end
    end
  end
end
