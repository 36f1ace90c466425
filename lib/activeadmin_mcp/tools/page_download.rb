# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The file that an index or a show page answers with in another format, such as a PDF.
    class PageDownload
      # @rbs @context: Admin::CallContext
      # @rbs @registration: Admin::Registration
      # @rbs @visit: Admin::Visit

      NO_FILE = "The app answered that page with no file. Nothing was downloaded."

      attr_reader :format #: String

      #: (Admin::CallContext, Admin::Registration, String) -> void
      def initialize(context, registration, format)
        @context = context
        @registration = registration
        @format = format
      end

      # From inside the page's visit.
      #: (Admin::OpenPage) -> void
      def run(opened)
        @visit = opened.visit
        opened.reach_body
      end

      #: (Tools::Result) -> Tools::Result
      def add_to(result)
        return result.with_files(file: stored_file) if @visit.redirected?

        Admin::FailureReason.of_status(@visit.response.status)&.then { |refusal| raise refusal }
        raise Refusal.new(:not_available, NO_FILE) if OutgoingFile::PAGE_TYPE.match?(type)

        download = read
        note = [*result.data[:note], *download.note].join(" ")
        result.merge({ note: }.compact_blank).with_files(file: download.file)
      end

      private

      #: () -> String
      def type = @visit.response.media_type.presence || FileName::UNKNOWN_TYPE

      #: () -> ActionDownload
      def read
        tempfile = Tempfile.new("mcp", binmode: true)
        @visit.response.each { |chunk| tempfile << chunk }
        raise Refusal.new(:not_available, NO_FILE) if tempfile.pos.zero?

        @context.collect_secrets(@registration)
        name = FileName.in_header(@visit.response.headers["Content-Disposition"]) ||
               "#{@registration.name.underscore}.#{format}"
        ActionDownload.new(@context.secrets(@registration), name:, type:, tempfile:, bytes: tempfile.size)
      end

      #: () -> OutgoingFile
      def stored_file
        log = @context.log
        blob = Admin::BlobUrl.blob(@visit.response.location, log.loaded_records + log.changes.map(&:record))
        return OutgoingFile.new(name: blob.filename.to_s, type: blob.content_type, blob:) if blob

        flash = Admin::Html::PageText.of_flash(@visit.request.flash.to_hash, @context.secrets(@registration))
        raise Refusal::Halted.new(flash, @visit.location)
      end
    end
  end
end
