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
    #: () -> untyped
    def self.cipher
      secret = Rails.application.key_generator.generate_key("activeadmin_mcp results", 32)
      ActiveSupport::MessageEncryptor.new(secret, cipher: "aes-256-gcm", serializer: :json)
    end

    #: (String, closed_itself_out: bool) -> void
    def finish(result, closed_itself_out:)
      update_columns(result: IdempotencyKey.cipher.encrypt_and_sign(result), closed_itself_out:)
    end

    #: () -> bool
    def finished? = !self[:result].nil?

    #: () -> String
    def result = IdempotencyKey.cipher.decrypt_and_verify(self[:result])
  end
end
