# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # What a user chooses for a new token.
    class TokenForm < GrantForm
      # In days.
      LIFETIMES = %w[7 30 90 365 never].freeze

      validates :name, presence: true, length: { maximum: 100 }, format: { without: /[[:cntrl:]]/ }
      validates :lifetime, inclusion: LIFETIMES

      #: () -> String
      def name = text("name", "")

      #: () -> String
      def lifetime = text("lifetime", "90")

      # New each time that the form is drawn.
      #: () -> String
      def nonce = SecureRandom.hex(16)

      # False for a reload or a double click, which sends the same nonce again.
      #: () -> bool
      def first_sending?
        sent = text("nonce", "")
        return true if sent.empty? || !IdempotencyKey.table_exists?

        digest = Signature.of("token form", sent)
        !IdempotencyKey.take_for(digest, digest).nil?
      end

      #: (untyped) -> ApiToken
      def create(user)
        expires_at = lifetime.to_i.days.from_now unless lifetime == "never"
        ApiToken.create!(user:, name:, expires_at:, **reach)
      end
    end
  end
end
