# frozen_string_literal: true

module ActiveadminMcp
  # A digest that gives away nothing of what it was made from.
  module Signature
    #: (String, untyped, ?untyped) -> String
    def self.of(purpose, content, generator = Rails.application.key_generator)
      secret = generator.generate_key("activeadmin_mcp #{purpose}")
      OpenSSL::HMAC.hexdigest("SHA256", secret, content.is_a?(String) ? content : JSON.generate(content))
    end

    # Under the present secret, and each that the app has rotated out.
    #: (String, untyped) -> Array[String]
    def self.all_of(purpose, content) = key_generators.map { |generator| of(purpose, content, generator) }

    # The present one comes first.
    #: () -> Array[untyped]
    def self.key_generators
      app = Rails.application
      rotations = app.message_verifiers.instance_variable_get(:@rotate_options).grep(Hash)
      earlier = rotations.filter_map { |options| options[:secret_key_base] }
      [app.secret_key_base, *earlier].uniq.map { |secret| app.key_generator(secret) }
    end
  end
end
