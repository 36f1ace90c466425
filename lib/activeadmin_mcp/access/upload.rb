# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # The arrival of an upload's content, from a program or from the page.
    class Upload
      # @rbs @file: StoredFile

      # What curl sends when it is told nothing.
      DEFAULT_TYPE = "application/x-www-form-urlencoded"
      STATUSES = { "too_large" => 413, "conflict" => 409, "invalid_arguments" => 400 }.freeze

      #: (StoredFile) -> void
      def initialize(file)
        @file = file
      end

      # Raises a Refusal, and then keeps nothing. `length` is what the sender says that it has.
      #: (untyped, length: Integer?, type: String?, ?name: String) -> void
      def receive(input, length:, type:, name: @file.name)
        raise Refusal.new(:conflict, StoredFile::USED) if @file.started_at

        check_size(length.to_i)
        Tempfile.create("mcp", binmode: true) do |content|
          copy(input, content, length)
          type = FileName.clean_type(type).then { |given| given unless given == DEFAULT_TYPE }
          @file.fill(content, name: FileName.clean(name), type:)
        end
      end

      private

      # A chunked request has no length, so it is counted as it comes.
      #: (untyped, untyped, Integer?) -> void
      def copy(input, content, length)
        input.rewind if input.respond_to?(:rewind)
        buffer = +""
        check_size(content.tap { content.write(buffer) }.pos) while input&.read(FileChunk::BYTES, buffer)
        return if length.nil? || content.pos == length

        raise Refusal.new(:invalid_arguments, "Only #{content.pos} of #{length} bytes arrived. Send it again.")
      end

      #: (Integer) -> void
      def check_size(bytes)
        most = StoredFile.most_upload_bytes
        raise Refusal.new(:too_large, "The file is larger than #{most} bytes. Nothing was kept.") if bytes > most
      end
    end
  end
end
