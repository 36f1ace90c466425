# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # A stored file as an HTTP response that a browser saves, and never runs.
    class Download
      # @rbs @content: untyped
      # @rbs @file: StoredFile

      # Another page could load one of these as its own script or style, whatever the disposition says.
      ACTIVE_TYPE = /html|script|css|svg|xsl|wasm/
      HEADERS = { "x-content-type-options" => "nosniff", "content-security-policy" => "sandbox; default-src 'none'",
                  "cache-control" => "private, no-store", "cross-origin-resource-policy" => "same-origin" }.freeze

      # It is read now, because a tenant's middleware has ended by the time that a body is sent. Nil if it is gone.
      #: (StoredFile) -> Download?
      def self.of(file) = file.copy&.then { |content| new(file, content) }

      #: (StoredFile, untyped) -> void
      def initialize(file, content)
        @file = file
        @content = content
      end

      #: () -> Hash[String, String]
      def headers
        type = FileName.clean_type(@file.details["type"])
        disposition = ActionDispatch::Http::ContentDisposition.format(disposition: "attachment", filename: @file.name)
        { **HEADERS, "content-type" => ACTIVE_TYPE.match?(type) ? FileName::UNKNOWN_TYPE : type,
                     "content-disposition" => disposition, "content-length" => @content.size.to_s,
                     # Or Rack 2 would read the whole body, to make an ETag.
                     "last-modified" => @file.created_at.httpdate }
      end

      #: () { (String) -> void } -> void
      def each
        while (piece = @content.read(FileChunk::BYTES))
          yield piece
        end
      ensure
        close
      end

      #: () -> void
      def close = @content.close!
    end
  end
end
