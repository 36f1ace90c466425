# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # A download's link and an upload's URL. They are plain Rack, because a controller would parse a file as params.
    module FileEndpoints
      NO_FILE = "This link has lapsed, or is not this token's."
      NO_UPLOAD = "This upload URL is wrong or has lapsed. Call request_upload for a new one."
      RAW = "Send the file's own bytes with PUT, and not as a form: curl -T FILE 'URL'."

      #: (untyped) -> void
      def self.draw(routes)
        sending = ->(env) { answer(env) { |request| download(request) } }
        receiving = ->(env) { answer(env) { |request| upload(request) } }
        routes.match "/files/:file_key", to: Cors.new(sending, "GET"), via: %i[get options], format: false
        routes.match "/uploads/:file_key", to: Cors.new(receiving, "PUT"), via: :all, format: false
      end

      #: (Hash[String, untyped]) { (untyped) -> Array[untyped] } -> Array[untyped]
      def self.answer(env)
        Record.on_primary { Record.with_connection { yield ActionDispatch::Request.new(env) } }
      rescue Refusal => e
        json(Upload::STATUSES.fetch(e.code), error: e.message)
      rescue AppError => e
        AppError.report(e)
        json(503, error: Http::SERVER_FAULT)
      end

      #: (untyped) -> Array[untyped]
      def self.download(request)
        file = StoredFile.find_live(StoredFile::DOWNLOAD, request.path_parameters[:file_key])
        authentication = Authentication.new(request)
        agent = authentication.agent
        return authentication.token? ? unauthorized(request, authentication) : to_admin(request, file) unless agent

        found = Download.of(file) if file&.held_by?(agent)
        found ? Rack::Response.new(found, 200, found.headers).finish : json(404, error: NO_FILE)
      end

      # The admin's own callbacks say who is signed in.
      #: (untyped, StoredFile?) -> Array[untyped]
      def self.to_admin(request, file)
        page = Admin::PageUrl.of(request, "download", file&.details&.[]("namespace"))
        key = request.path_parameters[:file_key]
        [302, { "location" => Admin::McpPage.with_id(page, CGI.escape(key)), "cache-control" => "no-store" }, []]
      end

      #: (untyped, Authentication) -> Array[untyped]
      def self.unauthorized(request, authentication)
        # Warden would otherwise replace a 401 with its sign-in page.
        request.env["warden"]&.custom_failure!
        json(401, { "www-authenticate" => authentication.challenge }, error: "This token is not valid.")
      end

      #: (untyped) -> Array[untyped]
      def self.upload(request)
        return json(405, { "allow" => "PUT" }, error: RAW) unless request.get_header("REQUEST_METHOD") == "PUT"

        file = open_upload(request) or return json(404, error: NO_UPLOAD)
        type, length = request.env.values_at("CONTENT_TYPE", "CONTENT_LENGTH")
        return json(415, error: RAW) if FileName.clean_type(type) == "multipart/form-data"

        Upload.new(file).receive(request.get_header("rack.input"), length: length.presence&.to_i, type:)
        json(200, upload: file.key, filename: file.name, bytes: file.bytes)
      end

      #: (untyped) -> StoredFile?
      def self.open_upload(request)
        file = StoredFile.find_live(StoredFile::UPLOAD, request.path_parameters[:file_key]) or return
        given = request.query_string.b[/(?:\A|&)token=(\h+)/, 1].to_s
        return unless file.upload_tokens.any? { |token| ActiveSupport::SecurityUtils.secure_compare(token, given) }

        file if file.place == Admin::Agent.new(user: nil, request:).place && Admin::UserCheck.keeps?(file, request)
      end

      #: (Integer, ?Hash[String, String], **untyped) -> Array[untyped]
      def self.json(status, headers = {}, **body) = [status, Http::JSON_HEADERS.merge(headers), [JSON.generate(body)]]

      private_class_method :answer, :download, :to_admin, :unauthorized, :upload, :open_upload, :json
    end
  end
end
