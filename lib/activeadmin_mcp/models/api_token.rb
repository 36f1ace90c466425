# frozen_string_literal: true

module ActiveadminMcp
  # Lets an agent act as a user. Only the token's SHA-256 digest is stored.
  class ApiToken < Record
    SCOPES = %w[read write].freeze
    # Devise's, has_secure_password's, Sorcery's and Authlogic's, and the usual names for an app's own.
    PASSWORD_COLUMNS = %w[encrypted_password password_digest crypted_password password_hash hashed_password].freeze
    # Enough of a token to tell it from the user's others.
    PREFIX_SIZE = 12
    private_constant :SCOPES, :PASSWORD_COLUMNS, :PREFIX_SIZE

    self.table_name = "mcp_api_tokens"
    self.filter_attributes += %i[token_digest password_fingerprint]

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

    # Binds each token that is not bound yet to its user's present password. It is for the migration.
    #: () -> void
    def self.bind_to_passwords
      reset_column_information
      where(password_fingerprint: nil).distinct.pluck(:user_type, :user_id).each do |user_type, user_id|
        user = user_type.safe_constantize&.then { |model| model.unscoped.find_by(model.primary_key => user_id) }
        where(user_type:, user_id:, password_fingerprint: nil).update_all(password_fingerprint: fingerprint_of(user))
      rescue ActiveRecord::ConnectionNotEstablished
        # The users are in a database that needs a tenant, so their tokens are bound at their next use.
        next
      end
    end

    # Having no password counts as one. No secret of the app's goes into it, so that tokens outlive a change of one.
    #: (untyped) -> String?
    def self.fingerprint_of(user)
      Digest::SHA256.hexdigest(PASSWORD_COLUMNS.map { |name| user[name] if user.has_attribute?(name) }.join) if user
    end

    #: () -> bool
    def active? = revoked_at.nil? && (expires_at.nil? || expires_at.future?)

    # Revokes it if its user's password has changed, which also ends a browser's session.
    #: (untyped) -> void
    def follow_password_of(user)
      present = ApiToken.fingerprint_of(user)
      return if password_fingerprint == present

      password_fingerprint ? revoke! : update_columns(password_fingerprint: present)
    end

    # Skips validations, so that a token can be revoked even after its user is gone.
    #: () -> bool
    def revoke! = revoked_at.present? || touch(:revoked_at)

    private

    #: () -> void
    def generate
      raw_token = @raw_token = "aamcp_#{SecureRandom.hex(32)}"
      self.token_digest = Digest::SHA256.hexdigest(raw_token)
      self[:prefix] = raw_token.first(PREFIX_SIZE) if has_attribute?(:prefix)
      self.password_fingerprint = ApiToken.fingerprint_of(user)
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
      # A grant also keeps whether its client asked for refresh tokens.
      access = try(:client_id) ? scopes - %w[offline_access] : scopes
      errors.add(:scopes, "must be read, write or both") if access.empty? || (access - SCOPES).any?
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
