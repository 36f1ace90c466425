# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # Dynamic registration (RFC 7591). Anyone may call it, and it grants nothing.
    module Registration
      MOST_AN_HOUR_FROM_ONE_ADDRESS = 100
      MOST_AN_HOUR = 2000

      # Every client is public, whatever it asked for: a secret that anyone can obtain proves nothing.
      #: (String, String) -> Hash[Symbol, untyped]
      def self.create(body, address)
        source = Signature.of("address", address)
        check_rate(source)
        client = Clients.read(body)
        client.update!(identifier: SecureRandom.uuid, source:, expires_at: Time.now + Client::UNUSED_LIFE)
        { client_id: client.identifier, client_id_issued_at: client.created_at.to_i, client_name: client.name,
          redirect_uris: client.redirect_uris, grant_types: Exchange::GRANT_TYPES, response_types: %w[code],
          token_endpoint_auth_method: "none" }
      end

      #: (String) -> void
      def self.check_rate(source)
        recent = Client.where(created_at: (Time.now - 3600)..)
        return if recent.where(source:).count < MOST_AN_HOUR_FROM_ONE_ADDRESS && recent.count < MOST_AN_HOUR

        raise Error.new("too_many_requests", "Too many clients have been registered. Try again later.")
      end

      private_class_method :check_rate
    end
  end
end
