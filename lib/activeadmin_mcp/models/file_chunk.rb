# frozen_string_literal: true

module ActiveadminMcp
  # One encrypted piece of a StoredFile.
  class FileChunk < Record
    BYTES = 256 * 1024
    # The driver copies each piece, and Ruby would let about 100 MB of those copies pile up.
    PIECES_PER_COLLECTION = 16

    self.table_name = "mcp_file_chunks"

    # Here and in `read`, a piece is freed at once, so that less waits for the garbage collector.
    #: (StoredFile, untyped) -> void
    def self.write(file, io)
      cipher = ChunkCipher.new
      buffer = +""
      position = 0
      while io.read(BYTES, buffer)
        data = cipher.encrypt(buffer, label(file, position))
        store(file_id: file.id, position:, data:)
        data.clear
        position += 1
        GC.start(full_mark: false) if (position % PIECES_PER_COLLECTION).zero?
      end
    end

    # False if a piece is gone, or its secret is.
    #: (StoredFile, untyped) -> bool
    def self.read(file, io)
      cipher = ChunkCipher.new
      (0...file.bytes.fdiv(BYTES).ceil).all? do |position|
        data = uncached { where(file_id: file.id, position:).pick(:data) } or next false
        plain = cipher.decrypt(data, label(file, position)) or next false
        io.write(plain)
        plain.clear
      end
    end

    # It ties a piece to its place.
    #: (StoredFile, Integer) -> String
    def self.label(file, position) = "#{file.key}/#{position}"

    # `insert!` would put the data into the log, and `create!` opens a transaction (see `claim`).
    #: (Hash[Symbol, untyped]) -> void
    def self.store(columns)
      values = columns.map { |name, value| [arel_table[name], predicate_builder.build_bind_attribute(name, value)] }
      statement = Arel::InsertManager.new(arel_table).tap { |manager| manager.insert(values) }
      with_connection { |connection| connection.insert(statement, "#{name} Create", "id") }
    end

    private_class_method :label, :store
  end
end
