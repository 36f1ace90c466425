# frozen_string_literal: true

module ActiveadminMcp
  # A digest that gives away nothing of what it was made from.
  module Signature
    #: (String, untyped) -> String
    def self.of(purpose, content)
      secret = Rails.application.key_generator.generate_key("activeadmin_mcp #{purpose}")
      OpenSSL::HMAC.hexdigest("SHA256", secret, content.is_a?(String) ? content : JSON.generate(content))
    end
  end
end
