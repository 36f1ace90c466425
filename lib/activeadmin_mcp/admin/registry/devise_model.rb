# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Works out which of Devise's models and scopes a namespace signs in with.
    module DeviseModel
      # Where a scope's name shows in a namespace's settings, the most telling first.
      CLUES = {
        current_user_method: /\Acurrent_(\w+)\z/,
        authentication_method: /\Aauthenticate_(\w+)!\z/,
        logout_link_path: /\Adestroy_(\w+)_session_path\z/
      }.freeze

      #: (untyped) -> String
      def self.class_name(namespace)
        Admin.load
        mapping = pick(mappings, Admin.namespace_settings(namespace))
        mapping&.class_name or raise ConfigurationError, <<~MESSAGE.squish
          ActiveadminMcp cannot tell which model signs in to the admin.
          Set config.user_class in config/initializers/activeadmin_mcp.rb.
        MESSAGE
      end

      #: (untyped, untyped) -> Symbol?
      def self.scope(user, settings)
        candidates = mappings.select { |_, mapping| user.is_a?(mapping.to) }
        (pick(candidates, settings)&.name if candidates.size > 1) || candidates.keys.first
      end

      # The models whose Devise helpers a namespace names outright, with no guessing.
      #: (untyped) -> Array[untyped]
      def self.named_by(namespace)
        scopes = scopes_in(Admin.namespace_settings(namespace), CLUES.except(:logout_link_path))
        mappings.values_at(*scopes).compact.map(&:to)
      end

      #: () -> Hash[Symbol, untyped]
      def self.mappings = defined?(::Devise) ? ::Devise.mappings : {}

      #: (Hash[Symbol, untyped], untyped) -> untyped
      def self.pick(candidates, settings)
        scopes = scopes_in(settings, CLUES)
        candidates.values_at(*scopes, :admin_user).compact.first || (candidates.values.first if candidates.one?)
      end

      #: (untyped, Hash[Symbol, Regexp]) -> Array[Symbol]
      def self.scopes_in(settings, clues)
        clues.filter_map { |setting, pattern| settings.public_send(setting).to_s[pattern, 1]&.to_sym }
      end
    end
  end
end
