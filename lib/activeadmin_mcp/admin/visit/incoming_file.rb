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
      #: (Agent, Hash[String, untyped]) -> untyped
      def self.in_params(agent, params) = find_in(agent, params, nil, &:to_uploaded_file)

      # Raises the Refusal that `in_params` would.
      #: (Agent, Hash[String, untyped]) -> void
      def self.check(agent, params) = find_in(agent, params, nil, &:itself)

      #: (Agent, untyped, String?) { (IncomingFile) -> untyped } -> untyped
      def self.find_in(agent, value, path, &convert)
        case value
        when Array then value.each_with_index.map { |item, index| find_in(agent, item, "#{path}[#{index}]", &convert) }
        when Hash
          return yield new(agent, value, path.to_s) if value.key?(MARK)

          value.to_h { |key, item| [key, find_in(agent, item, [*path, key].join("."), &convert)] }
        else value
        end
      end
      private_class_method :find_in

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
