# frozen_string_literal: true

module ActiveadminMcp
  # Encryption for what must be stored whole. It also opens what was sealed under a secret that the app has rotated
  # out with `message_verifiers.rotate(secret_key_base:)`.
  module Cipher
    SALT = "activeadmin_mcp results"

    #: (String) -> String
    def self.encrypt(text) = encryptor.encrypt_and_sign(text)

    # Nil if its secret is gone.
    #: (String) -> String?
    def self.decrypt(sealed)
      encryptor.decrypt_and_verify(sealed)
    rescue ActiveSupport::MessageEncryptor::InvalidMessage
      nil
    end

    #: (untyped) -> String
    def self.seal(data) = encrypt(Core.encode(data))

    #: (String?) -> untyped
    def self.unseal(sealed) = sealed && decrypt(sealed)&.then { |json| JSON.parse(json, max_nesting: false) }

    #: () -> untyped
    def self.encryptor
      keys = Signature.key_generators.map { |generator| generator.generate_key(SALT, 32) }
      known = @encryptor
      (known && known.first == keys ? known : @encryptor = [keys, build(keys)]).last
    end

    #: (Array[String]) -> untyped
    def self.build(keys)
      current, *earlier = keys
      ActiveSupport::MessageEncryptor.new(current, cipher: "aes-256-gcm", serializer: :json).tap do |encryptor|
        earlier.each { |key| encryptor.rotate(key) }
      end
    end
    private_class_method :encryptor, :build
  end
end
