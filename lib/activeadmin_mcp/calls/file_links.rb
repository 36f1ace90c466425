# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The links to a result's files. They are stored once the app's code has ended, outside its transactions.
    class FileLinks
      # @rbs @call: ToolCall
      # @rbs @room: Integer?
      # @rbs @refusal: Refusal?

      # For a link or a note, and for what the safeguards add later.
      RESERVE = 400
      PREVIEW = "A dry run keeps no file, so there is no link."
      LAPSED = "Its link has lapsed. The file was made by the first call, and is no longer kept."
      UNSTORED = "The file could not be stored, so there is no link. The app's operator can find the cause in its " \
                 "error reports, or with activeadmin_mcp:doctor."

      # A kept result, without a link that no longer opens. It is edited as text, so that its numbers stay exact.
      #: (String) -> String
      def self.for_replay(kept)
        link = JSON.parse(kept, max_nesting: false).dig("result", "file")&.slice("url", "expires_at")
        return kept unless link&.key?("url") && Time.iso8601(link.fetch("expires_at")).past?

        kept.sub(JSON.generate(link)[1..-2].to_s) { "\"note\":#{JSON.generate(LAPSED)}" }
      end

      #: (ToolCall) -> void
      def initialize(call)
        @call = call
      end

      #: (Answer) -> Answer
      def add_to(answer)
        result = answer.result
        return answer unless result&.files&.any?

        linked = with_links(answer, result)
        refusal = @refusal
        # A read has nothing else to show for itself, where a write must still be told.
        lost = refusal && !@call.writes? && linked.data[:file]&.then { |file| !file.key?(:text) }
        Answer.of(refusal && lost ? Tools::Result.failure(refusal) : linked)
      end

      private

      #: (Answer, Tools::Result) -> Tools::Result
      def with_links(answer, result)
        limit = ActiveadminMcp.config.limits.result_bytes
        @room = limit && (limit - answer.finished.to_s.bytesize - (RESERVE * result.files.size))
        image = result.files.first&.image if result.data.key?(:file)
        linked = result.describing_files { |file| { **file.to_h, **link(file), text: text(file) }.compact }
        linked.merge({}, blob: image)
      ensure
        result.files.each { |file| file.tempfile&.close! }
      end

      # Whole or not at all, since part of a file would pass for all of it.
      #: (Tools::OutgoingFile) -> String?
      def text(file)
        room = @room
        text = file.text(room)
        return text unless text && room

        left = room - JSON.generate(text).bytesize
        text.tap { @room = left } unless left.negative?
      end

      #: (Tools::OutgoingFile) -> Hash[Symbol, String]
      def link(file)
        return { note: PREVIEW } if @call.dry_run?

        stored = store(file)
        { url: "#{@call.agent.endpoint_url}/files/#{stored.key}", expires_at: stored.expires_at.utc.iso8601 }
      rescue AppError => e
        AppError.report(e) unless e.is_a?(Refusal)
        { note: (@refusal = e.is_a?(Refusal) ? e : Refusal.new(:failed, UNSTORED)).message }
      end

      #: (Tools::OutgoingFile) -> StoredFile
      def store(file)
        raise Refusal.new(:too_large, StoredFile::FULL) unless file.blob || file.tempfile

        blob = file.blob&.then { |own| [own.service_name, own.key] }
        stored = StoredFile.open_for(StoredFile::DOWNLOAD, @call.agent, name: file.name, type: file.type, blob:,
                                                                        namespace: @call.registration&.namespace&.name)
        stored.tap { stored.fill(file.tempfile) unless blob }
      end
    end
  end
end
