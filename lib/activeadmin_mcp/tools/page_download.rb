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
        body = read
        @context.collect_secrets(@registration)
        download = body.to_file(secrets) { "#{@registration.name.underscore}.#{format}" }
        file = download.file or raise Refusal.new(:too_large, download.note.to_s)
        note = [*result.data[:note], *download.note].join(" ")
        result.merge({ note: }.compact_blank).with_files(file:)
      end

      private

      #: () -> Admin::Secrets
      def secrets = @context.secrets(@registration)

      #: () -> ResponseBody
      def read
        Admin::FailureReason.of_status(@visit.response.status)&.then { |refusal| raise refusal }
        body = ResponseBody.new(@visit).tap { |answer| answer.read(@context.log.used_records) }
        return body if body.blob
        raise halted if @visit.redirected?
        raise Refusal.new(:not_available, NO_FILE) if body.bytes.zero? || OutgoingFile::PAGE_TYPE.match?(body.type)

        body
      end

      #: () -> Refusal
      def halted
        flash = Admin::Html::PageText.of_flash(@visit.request.flash.to_hash, secrets)
        Refusal::Halted.new(flash, @visit.location(secrets))
      end
    end
  end
end
