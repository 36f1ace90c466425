# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A file that the app answered with, without the secrets that its name or its text holds.
    class FilteredFile
      # @rbs @filtered: bool
      # @rbs @secrets: Admin::Secrets

      BLOCK_BYTES = 1024 * 1024
      # JSON's keys can be judged only once all of it is parsed.
      MOST_JSON_BYTES = 25 * 1024 * 1024
      FILTERED = "Secrets in the file were replaced by [FILTERED], so it differs from the browser's download."
      UNCHECKED = "The JSON file has %d bytes, which is too large to check for secrets, so it is left out."

      attr_reader :file #: OutgoingFile?
      attr_reader :note #: String?

      # Without a `tempfile`, it was too large to keep.
      #: (Admin::Secrets, name: String, type: String, tempfile: untyped, bytes: Integer) -> void
      def initialize(secrets, name:, type:, tempfile:, bytes:)
        @secrets = secrets
        name = filter(name)
        @filtered = false
        json = tempfile && json?(tempfile, type)
        if json && bytes > MOST_JSON_BYTES
          @note = format(UNCHECKED, bytes)
        else
          tempfile = filtered_copy(tempfile, whole: json) if tempfile && textual?(name, type)
          @file = OutgoingFile.new(name:, type:, tempfile:, bytes: tempfile&.size || bytes)
          @note = FILTERED if @filtered
        end
      end

      private

      # The name counts too, since an app may send any file as a binary.
      #: (String, String) -> bool
      def textual?(name, type)
        [type, FileName.type_of(name)].any?(Regexp.union(OutgoingFile::TEXT_TYPE, OutgoingFile::PAGE_TYPE))
      end

      #: (untyped, String) -> bool
      def json?(tempfile, type)
        start = tempfile.tap(&:rewind).read(64).to_s
        start.match?(/\A\s*[\[{]/n) && (type.match?(%r{[/+]json\z}) || tempfile.size <= MOST_JSON_BYTES)
      end

      # A block ends with its line, so that no secret is split.
      #: (untyped, whole: bool) -> untyped
      def filtered_copy(source, whole:)
        copy = Tempfile.new("mcp", binmode: true)
        source.rewind
        while (block = source.read(whole ? MOST_JSON_BYTES : BLOCK_BYTES))
          copy.write(filter_bytes(block << source.gets("\n", BLOCK_BYTES).to_s))
        end
        source.close!
        copy
      end

      # Text in another encoding is read byte for byte, so that nothing of it is lost.
      #: (String) -> String
      def filter_bytes(block)
        return filter(block) if block.force_encoding(Encoding::UTF_8).valid_encoding?

        filter(block.encode(Encoding::UTF_8, Encoding::ISO_8859_1)).encode(Encoding::ISO_8859_1)
      end

      #: (String) -> String
      def filter(text)
        report = { result: { text: }, documents: %w[text], secrets: @secrets.to_h }
        JSON.parse(Admin::HiddenAttributes.core.finish(report)).dig("result", "text").tap do |clean|
          @filtered = true unless clean == text
        end
      end
    end
  end
end
