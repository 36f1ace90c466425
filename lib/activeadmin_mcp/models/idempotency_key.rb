# frozen_string_literal: true

module ActiveadminMcp
  # A key that a call has taken. Its `result` is nil while that call runs, and for good if it dies.
  class IdempotencyKey < Record
    LIFE = 24 * 60 * 60

    self.table_name = "mcp_idempotency_keys"

    #: () -> untyped
    def self.expired = where(expires_at: ..Time.now)

    # Nil if another call has it.
    #: (String, String, ?life: Integer) -> IdempotencyKey?
    def self.take_for(key_digest, call_digest, life: LIFE)
      attributes = { key_digest:, call_digest:, expires_at: Time.now + life }
      taken = claim(attributes) || (expired.where(key_digest:).delete_all.positive? && claim(attributes))
      find_by(key_digest:) if taken
    end

    # Encrypted, because a result may hold personal data or a download.
    #: (String, closed_itself_out: bool) -> void
    def finish(result, closed_itself_out:)
      update_columns(result: Cipher.encrypt(result), closed_itself_out:)
    end

    #: () -> bool
    def finished? = !self[:result].nil?

    #: () -> String?
    def result = self[:result]&.then { |sealed| Cipher.decrypt(sealed) }
  end
end
