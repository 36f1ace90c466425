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

      # Nil if a choice is not valid.
      #: (untyped) -> ApiToken?
      def create(user)
        expires_at = lifetime.to_i.days.from_now unless lifetime == "never"
        ApiToken.create!(user:, name:, expires_at:, **reach) if valid?
      end
    end
  end
end
