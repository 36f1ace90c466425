# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A file that a caller gave as text, as Base64 or as an upload, once the core has checked its spelling.
    class IncomingFile
      # @rbs @content: String?
      # @rbs @path: String?

      # The core puts this key in a `type: :file` param. No caller can, since a NUL is refused.
      MARK = "\0file"

      attr_reader :filename #: String
      attr_reader :content_type #: String

      # An action's params, with each file as Rails would hand it to a controller.
      #: (Agent, untyped, ?String?) -> untyped
      def self.in_params(agent, value, path = nil)
        case value
        when Array then value.each_with_index.map { |item, index| in_params(agent, item, "#{path}[#{index}]") }
        when Hash
          return new(agent, value, path.to_s).to_uploaded_file if value.key?(MARK)

          value.to_h { |key, item| [key, in_params(agent, item, [*path, key].join("."))] }
        else value
        end
      end

      # Raises a Refusal, which names the argument by its `path`.
      #: (Agent, Hash[String, String], ?String) -> void
      def initialize(agent, given, path = "file")
        upload = nil #: StoredFile?
        if given.key?("upload")
          upload, @path = agent.uploads.fetch(given.fetch("upload")) do |problem|
            raise Refusal.invalid_arguments(["#{path} #{problem}"])
          end
        else
          @content = given["text"] || given.fetch("base64").unpack1("m").to_s
        end
        @filename = given["filename"] || upload&.name.to_s
        @content_type = given["content_type"] || FileName.type_of(filename, upload&.details&.[]("type"))
      end

      # A new one each time, because the app may move it. It is removed when the garbage collector takes it.
      #: () -> untyped
      def tempfile
        Tempfile.new(["upload", filename[/\.[a-z0-9]{1,16}\z/i].to_s], binmode: true).tap do |file|
          path = @path
          path ? IO.copy_stream(path, file.to_io) : file.write(@content)
          file.rewind
        end
      end

      #: () -> untyped
      def to_uploaded_file = ActionDispatch::Http::UploadedFile.new(tempfile:, filename:, type: content_type)

      # As Active Storage's checksum.
      #: () -> String
      def digest
        @path&.then { |path| OpenSSL::Digest.new("MD5").file(path).base64digest } ||
          Records::FieldStorage::Attachment.digest(@content.to_s)
      end
    end
  end
end
