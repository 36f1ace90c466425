# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The uploads that one request's calls name. Each is read from the database once, however many items use it.
    class Uploads
      # @rbs @agent: Agent
      # @rbs @found: Hash[String, untyped]

      UNKNOWN = "names an upload that this token does not have, or that has lapsed. Call request_upload for a new one."
      EMPTY = "names an upload that has no file yet. PUT the file to its upload_url, or ask the user to drop it on " \
              "its page_url, and then call again."

      #: (Agent) -> void
      def initialize(agent)
        @agent = agent
        @found = {}
      end

      # For before the app's `around_call`, inside which the gem's tables may be out of reach.
      #: (String) -> void
      def load_named_in(json) = json.scan(StoredFile::UPLOAD_KEY).uniq.each { |key| find(key.to_s) }

      # Its row and the path of its content, or else what the block makes of the problem.
      #: (String) { (String) -> bot } -> [StoredFile, String]
      def fetch(key)
        row, content = find(key)
        yield(row && !row.stored? ? EMPTY : UNKNOWN) unless content
        [row, content.path]
      end

      # JSON text in which each upload has its name and size beside its key, for a person to read.
      #: (String) -> String
      def described_in(json)
        json.gsub(/(?<="upload":")#{StoredFile::UPLOAD_KEY}(?=")/o) do |key|
          row, content = @found[key]
          content ? "#{key} (#{JSON.generate([row.name])[2..-3]}, #{row.bytes} bytes)" : key
        end
      end

      private

      #: (String) -> untyped
      def find(key)
        @found[key] ||= begin
          row = StoredFile.find_live(StoredFile::UPLOAD, key)
          row&.held_by?(@agent) ? [row, row.copy&.tap(&:close)] : []
        end
      end
    end
  end
end
