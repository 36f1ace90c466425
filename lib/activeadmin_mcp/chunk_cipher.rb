# frozen_string_literal: true

module ActiveadminMcp
  # AES-GCM for the pieces of a file, under Cipher's rule for rotated secrets. Rails' encryptor would copy each piece
  # several times, and store it a third larger.
  class ChunkCipher
    # @rbs @keys: Array[String]

    SALT = "activeadmin_mcp files"
    IV_BYTES = 12
    TAG_BYTES = 16

    #: () -> void
    def initialize
      @keys = Signature.key_generators.map { |generator| generator.generate_key(SALT, 32) }
    end

    # It opens only under the same `label`.
    #: (String, String) -> String
    def encrypt(plain, label)
      iv = SecureRandom.bytes(IV_BYTES)
      cipher = start(:encrypt, @keys.fetch(0), iv, label)
      cipher.update(plain) << cipher.final << iv << cipher.auth_tag
    end

    # Nil if its secret is gone, or it has been changed.
    #: (String, String) -> String?
    def decrypt(sealed, label)
      size = sealed.bytesize - IV_BYTES - TAG_BYTES
      return unless size.positive?

      body, iv, tag = sealed.unpack("a#{size}a#{IV_BYTES}a*") #: untyped
      @keys.lazy.filter_map { |key| finish(start(:decrypt, key, iv, label), body, tag) }.first.tap { body.clear }
    end

    private

    #: (Symbol, String, String, String) -> untyped
    def start(direction, key, nonce, label)
      OpenSSL::Cipher.new("aes-256-gcm").public_send(direction).tap do |cipher|
        cipher.key = key
        cipher.iv = nonce
        cipher.auth_data = label
      end
    end

    #: (untyped, String, String) -> String?
    def finish(cipher, body, tag)
      cipher.auth_tag = tag
      cipher.update(body) << cipher.final
    rescue OpenSSL::Cipher::CipherError
      nil
    end
  end
end
