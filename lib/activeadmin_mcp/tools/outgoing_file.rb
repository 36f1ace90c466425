# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A file for a Result to carry. It goes out as it is, so its name and content must hold no secret.
    class OutgoingFile
      # @rbs @content: String?

      TEXT_TYPE = %r{\Atext/|[/+](?:json|x-ndjson|xml|csv|yaml|x-yaml)\z}
      # Scripts and Turbo streams are HTML by another route.
      PAGE_TYPE = /html|javascript/
      # Those that models can see.
      IMAGE_TYPES = %w[image/png image/jpeg image/gif image/webp].freeze
      MOST_IMAGE_BYTES = 256 * 1024
      MOST_TEXT_BYTES = 5 * 1024 * 1024

      attr_reader :name #: String
      attr_reader :type #: String
      attr_reader :bytes #: Integer
      # With neither of these, it was too large to keep.
      attr_reader :tempfile #: untyped
      attr_reader :blob #: untyped

      # An Active Storage `blob` stands in for a `tempfile`, and is not copied.
      #: (name: String, type: String?, ?tempfile: untyped, ?blob: untyped, ?bytes: Integer) -> void
      def initialize(name:, type:, tempfile: nil, blob: nil, bytes: blob ? blob.byte_size : tempfile.size)
        @name = FileName.clean(name)
        @type = FileName.clean_type(type)
        @tempfile = tempfile
        @blob = blob
        @bytes = bytes
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = { name:, type:, bytes: }

      # Nil unless all of it is UTF-8 text of at most `room` bytes.
      #: (Integer?) -> String?
      def text(room)
        return if bytes > (room || MOST_TEXT_BYTES) || !TEXT_TYPE.match?(type) || PAGE_TYPE.match?(type)

        content&.then { |raw| String.new(raw, encoding: Encoding::UTF_8) }&.then { |all| all if all.valid_encoding? }
      end

      # In Base64, if it is a small image.
      #: () -> String?
      def image
        content&.then { |raw| [raw].pack("m0") } if IMAGE_TYPES.include?(type) && bytes.between?(1, MOST_IMAGE_BYTES)
      end

      private

      #: () -> String?
      def content
        @content ||= blob ? blob.download : tempfile&.tap(&:rewind)&.read
      rescue AppError => e
        AppError.report(e)
      end
    end
  end
end
