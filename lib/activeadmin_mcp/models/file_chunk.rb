# frozen_string_literal: true

module ActiveadminMcp
  # One encrypted piece of a StoredFile.
  class FileChunk < Record
    BYTES = 256 * 1024

    self.table_name = "mcp_file_chunks"

    #: (StoredFile, untyped) -> void
    def self.write(file, io)
      buffer = +""
      position = 0
      while io.read(BYTES, buffer)
        store(file_id: file.id, position:, data: Cipher.encrypt_bytes(label(file, position) + buffer))
        position += 1
      end
    end

    # False if a piece is gone, or its secret is.
    #: (StoredFile, untyped) -> bool
    def self.read(file, io)
      (0...file.bytes.fdiv(BYTES).ceil).all? do |position|
        plain = uncached { where(file_id: file.id, position:).pick(:data) }&.then { |data| Cipher.decrypt_bytes(data) }
        plain&.delete_prefix!(label(file, position)) && io.write(plain)
      end
    end

    # It ties a piece to its place, and keeps Rails from reading a file's first bytes as its own envelope.
    #: (StoredFile, Integer) -> String
    def self.label(file, position) = "#{file.key}/#{position}:".b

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
