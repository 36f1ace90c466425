# frozen_string_literal: true

module ActiveadminMcp
  # Encryption for what must be stored whole. It also opens what was sealed under a secret that the app has rotated
  # out with `message_verifiers.rotate(secret_key_base:)`.
  module Cipher
    SALT = "activeadmin_mcp results"
    FILE_SALT = "activeadmin_mcp files"
    RAW = ActiveSupport::MessageEncryptor::NullSerializer

    #: (String) -> String
    def self.encrypt(text) = encryptor.encrypt_and_sign(text)

    # Nil if its secret is gone.
    #: (String) -> String?
    def self.decrypt(sealed) = verified(encryptor, sealed)

    #: (String) -> String
    def self.encrypt_bytes(bytes) = encryptor(FILE_SALT, RAW).encrypt_and_sign(bytes)

    #: (String) -> String?
    def self.decrypt_bytes(sealed) = verified(encryptor(FILE_SALT, RAW), sealed)&.force_encoding(Encoding::BINARY)

    #: (untyped) -> String
    def self.seal(data) = encrypt(Core.encode(data))

    #: (String?) -> untyped
    def self.unseal(sealed) = sealed && decrypt(sealed)&.then { |json| JSON.parse(json, max_nesting: false) }

    #: (untyped, String) -> String?
    def self.verified(encryptor, sealed)
      encryptor.decrypt_and_verify(sealed)
    rescue ActiveSupport::MessageEncryptor::InvalidMessage
      nil
    end

    #: (?String, ?untyped) -> untyped
    def self.encryptor(salt = SALT, serializer = :json)
      current, *earlier = Signature.key_generators.map { |generator| generator.generate_key(salt, 32) }
      ActiveSupport::MessageEncryptor.new(current, cipher: "aes-256-gcm", serializer:).tap do |encryptor|
        earlier.each { |key| encryptor.rotate(key) }
      end
    end
    private_class_method :verified, :encryptor
  end
end
