# frozen_string_literal: true

module ActiveadminMcp
  # A download or an upload, kept in the database so that any server has it. Its key says which of the two it is.
  class StoredFile < Record
    # @rbs @details: Hash[String, untyped]?

    DOWNLOAD = "dl_"
    UPLOAD = "upl_"
    UPLOAD_KEY = /#{UPLOAD}\h{24}/
    KEY = /\A(?:#{DOWNLOAD}|#{UPLOAD})\h{24}\z/
    LIFE = { DOWNLOAD => 15 * 60, UPLOAD => 60 * 60 }.freeze
    MOST_LIVE_BYTES = 250 * 1024 * 1024
    USED = "This upload already has its file. Call request_upload for another."
    FULL = "A token holds at most 250 MB of live files, and this one does not fit. Links lapse after 15 minutes, " \
           "and uploads after an hour."

    self.table_name = "mcp_files"

    belongs_to :token, class_name: "ActiveadminMcp::ApiToken", optional: true

    #: () -> untyped
    def self.live = where(expires_at: Time.now..)

    #: () -> Integer
    def self.most_upload_bytes = [*ActiveadminMcp.config.limits.upload_bytes, MOST_LIVE_BYTES].min

    # What pruning takes, in the order to delete it.
    #: (?untyped) -> Hash[String, untyped]
    def self.doomed(files = all)
      revoked = ApiToken.where.not(revoked_at: nil).select(:id)
      dead = files.where(expires_at: ...Time.now).or(files.where(token_id: revoked))
      { "chunks of lapsed files" => FileChunk.where(file_id: dead.select(:id)), "lapsed files" => dead }
    end

    # An empty one, of an agent's. The agent's lapsed files go, so that they cannot pile up between prunings.
    #: (String, untyped, **untyped) -> StoredFile
    def self.open_for(kind, agent, **details)
      doomed(where(owner: agent.identity)).each_value(&:delete_all)
      key = "#{kind}#{SecureRandom.hex(12)}"
      insert!({ key:, **user_columns(agent.user), token_id: agent.token&.id, owner: agent.identity, place: agent.place,
                details: Cipher.seal(details), created_at: Time.now, expires_at: Time.now + LIFE.fetch(kind) })
      uncached { find_by!(key:) }
    end

    #: (String, untyped) -> StoredFile?
    def self.find_live(kind, key)
      uncached { live.find_by(key:) } if key.is_a?(String) && KEY.match?(key.b) && key.start_with?(kind)
    end

    # Its "name" and "type", the "namespace" whose page serves it, and the "blob" that it stands for.
    #: () -> Hash[String, untyped]
    def details = @details ||= Cipher.unseal(self[:details]) || {}

    #: () -> String
    def name = details.fetch("name", "file")

    #: () -> bool
    def stored? = !stored_at.nil?

    #: (untyped) -> bool
    def held_by?(agent) = owner == agent.identity && place == agent.place

    # What lets a program fill it, under each of the app's secrets. The key would not do, since audit rows show that.
    #: () -> Array[String]
    def upload_tokens = Signature.all_of("upload", key).map { |signature| signature.first(32) }

    # Raises a Refusal if it has been filled before, or does not fit. Nothing is kept of a failure.
    #: (untyped, **untyped) -> void
    def fill(io, **more)
      claimed = row.where(started_at: nil).update_all(started_at: Time.now, bytes: io.size)
      raise Refusal.new(:conflict, USED) if claimed.zero?

      begin
        write(io, details.merge(more.stringify_keys))
      ensure
        empty unless stored?
      end
    end

    # A new Tempfile of its content. Nil if that can no longer be read.
    #: () -> untyped
    def copy
      file = Tempfile.new("mcp", binmode: true)
      return file.tap(&:rewind) if details["blob"] ? read_blob(file) : stored? && FileChunk.read(self, file)

      file.close!
      nil
    end

    private

    #: () -> untyped
    def row = StoredFile.where(id:)

    # Its own size is counted already, so two that race cannot both pass.
    #: (untyped, Hash[String, untyped]) -> void
    def write(io, about)
      held = StoredFile.uncached { StoredFile.live.where(owner:).sum(:bytes) }
      raise Refusal.new(:too_large, FULL) if held > MOST_LIVE_BYTES

      FileChunk.write(self, io.tap(&:rewind))
      row.update_all(stored_at: Time.now, details: Cipher.seal(about))
      @details = nil
      reload
    end

    #: () -> void
    def empty
      FileChunk.where(file_id: id).delete_all
      row.update_all(started_at: nil, stored_at: nil, bytes: 0)
    end

    # By its service and key, since the blob's row may be in a tenant's database.
    #: (untyped) -> bool
    def read_blob(io)
      service, blob_key = details.fetch("blob")
      ActiveStorage::Blob.services.fetch(service).download(blob_key) { |piece| io.write(piece) }
      true
    rescue ActiveStorage::FileNotFoundError
      false
    end
  end
end
