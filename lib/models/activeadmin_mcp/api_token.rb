# frozen_string_literal: true

module ActiveadminMcp
  # Lets an agent act as a user. Only the token's SHA-256 digest is stored.
  class ApiToken < Record
    SCOPES = %w[read write].freeze
    private_constant :SCOPES

    self.table_name = "mcp_api_tokens"
    self.filter_attributes += [:token_digest]

    belongs_to :user, polymorphic: true, optional: false

    attribute :scopes, default: -> { SCOPES.dup }
    serialize :scopes, coder: JSON
    serialize :resources, coder: JSON

    before_validation :tidy_lists
    before_create :generate
    validate :check_scopes
    validate :check_expiry
    validate :check_user, on: :create

    # The token itself, which only the object that created it knows.
    attr_reader :raw_token #: String?

    #: () -> bool
    def active? = revoked_at.nil? && (expires_at.nil? || expires_at.future?)

    # Skips validations, so that a token can be revoked even after its user is gone.
    #: () -> bool
    def revoke! = revoked_at.present? || touch(:revoked_at)

    private

    #: () -> void
    def generate
      raw_token = @raw_token = "aamcp_#{SecureRandom.hex(32)}"
      self.token_digest = Digest::SHA256.hexdigest(raw_token)
    end

    #: () -> void
    def tidy_lists
      self.scopes = list(scopes).map(&:downcase).uniq
      self.resources = list(resources) unless resources.nil?
    end

    #: (untyped) -> Array[String]
    def list(names) = Array.wrap(names).flat_map { |name| name.to_s.split(",") }.map(&:strip).reject(&:empty?)

    #: () -> void
    def check_scopes
      errors.add(:scopes, "must be read, write or both") if scopes.empty? || (scopes - SCOPES).any?
    end

    # Active Record casts what it cannot read to nil, which here would mean "never expires".
    #: () -> void
    def check_expiry
      given = read_attribute_before_type_cast(:expires_at)
      errors.add(:expires_at, "must be a time") if given.present? && !expires_at.respond_to?(:future?)
    end

    #: () -> void
    def check_user
      user_class = ActiveadminMcp.config.user_class
      errors.add(:user, "must be of config.user_class, #{user_class}") if user && !user.is_a?(user_class.constantize)
    end
  end
end
