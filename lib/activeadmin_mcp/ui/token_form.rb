# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # What a user chooses for a new token.
    class TokenForm
      include ActiveModel::Validations

      ACCESS = %w[read write].freeze
      # In days.
      LIFETIMES = %w[7 30 90 365 never].freeze
      DEFAULTS = { "name" => "", "access" => "read", "lifetime" => "90", "resources" => [] }.freeze

      attr_reader :name #: String
      attr_reader :access #: String
      attr_reader :lifetime #: String
      attr_reader :resources #: Array[String]
      # The label and the name of each resource that the user may pick.
      attr_reader :choices #: Array[[String, String]]

      validates :name, presence: true, length: { maximum: 100 }, format: { without: /[[:cntrl:]]/ }
      validates :access, inclusion: ACCESS
      validates :lifetime, inclusion: LIFETIMES
      validate :check_resources

      # Rails would look the name up through private constants.
      #: () -> untyped
      def self.model_name = ActiveModel::Name.new(self, nil, "Token")

      # Those of the page's namespace that its menu would let this user know of.
      #: (untyped) -> Array[untyped]
      def self.choices(controller)
        catalog = Catalog.current
        namespace = controller.send(:active_admin_namespace)
        offered = catalog.registrations.select do |one|
          next if one.hidden? || !one.namespace.equal?(namespace)

          (one.active_record? || catalog.tools_of(one).any?) &&
            controller.send(:authorized?, :read, one.model || one.config)
        rescue Fault
          # Pundit raises where a policy is missing.
          false
        end
        offered.map { |one| [one.config.plural_resource_label.to_s, one.name] }.sort
      end

      #: (Array[[String, String]], Hash[String, untyped]?) -> void
      def initialize(choices, given)
        @choices = choices
        values = DEFAULTS.merge(given.to_h)
        @name, @access, @lifetime = values.values_at("name", "access", "lifetime").map { |text| text.try(:strip).to_s }
        @resources = Array.wrap(values.fetch("resources")).compact_blank
      end

      # Nil if a choice is not valid.
      #: (untyped) -> ApiToken?
      def create(user)
        return unless valid?

        ApiToken.create!(user:, name:, scopes: ["read", access], resources: resources.presence,
                         expires_at: (lifetime.to_i.days.from_now unless lifetime == "never"))
      end

      private

      #: () -> void
      def check_resources
        errors.add(:resources, :inclusion) if (resources - choices.map(&:last)).any?
      end
    end
  end
end
