# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's actions for files: opening a link, and giving an agent a file.
    module FileActions
      #: () -> void
      def download
        found = Record.on_primary { find_file(StoredFile::DOWNLOAD)&.then { |file| Access::Download.of(file) } }
        return show_notice("files.no_download", status: 404) unless found

        found.headers.each { |name, value| response.headers[name] = value }
        self.response_body = found
      end

      #: () -> void
      def upload
        file = Record.on_primary { find_file(StoredFile::UPLOAD) }
        file ? show_upload(file) : show_notice("files.no_upload", status: 404)
      end

      #: () -> void
      def send_upload
        file = find_file(StoredFile::UPLOAD) or return refuse_upload(nil, "no_upload", 404)
        given = params[:file]
        return refuse_upload(file, "choose", 400) unless given.is_a?(ActionDispatch::Http::UploadedFile)

        Access::Upload.new(file).receive(given.tempfile, length: given.size, type: given.content_type,
                                                         name: given.original_filename)
        request.xhr? ? head(:no_content) : redirect_to({ action: :upload, id: file.key }, status: :see_other)
      rescue Refusal => e
        refuse_upload(file, e.message == StoredFile::FULL ? "full" : e.code, Access::Upload::STATUSES.fetch(e.code))
      end

      private

      #: (String) -> StoredFile?
      def find_file(kind)
        file = StoredFile.find_live(kind, params[:id]) if StoredFile.table_exists?
        return unless file && mine(StoredFile).exists?(file.id)

        person = Person.at(file.place, mcp_user, request)
        file if person && Admin::UserCheck.keeps?(file, person.request)
      end

      #: (StoredFile, ?problem: String?, ?status: Integer) -> void
      def show_upload(file, problem: nil, status: 200)
        show("upload", Wording.t("files.title"), status:, file:, problem:, most: StoredFile.most_upload_bytes)
      end

      #: (StoredFile?, String, Integer) -> void
      def refuse_upload(file, key, status)
        most = ActiveSupport::NumberHelper.number_to_human_size(StoredFile.most_upload_bytes)
        problem = Wording.t("files.#{key}", most:)
        return render(json: { problem: }, status:) if request.xhr?

        file ? show_upload(file, problem:, status:) : show_notice("files.#{key}", status:)
      end
    end
  end
end
