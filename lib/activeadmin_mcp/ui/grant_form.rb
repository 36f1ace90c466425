# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # What a user lets an agent reach.
    class GrantForm
      # @rbs @given: Hash[String, untyped]

      include ActiveModel::Validations

      attr_reader :access #: String
      attr_reader :resources #: Array[untyped]
      # The label and the name of each resource that the user may pick.
      attr_reader :choices #: Array[[String, String]]
      attr_reader :scopes #: Array[String]

      validates :access, inclusion: { in: :scopes }
      validate :check_resources

      # Rails would look the name up through private constants.
      #: () -> untyped
      def self.model_name = ActiveModel::Name.new(self, nil, "Token")

      # Those of the page's namespace that its menu would let this user know of.
      #: (untyped) -> Array[untyped]
      def self.choices(page_controller)
        controller = Admin::Controller.new(page_controller)
        catalog = Admin::Catalog.current
        namespace = controller.active_admin_namespace
        offered = catalog.registrations.select do |one|
          next if one.hidden? || !one.namespace.equal?(namespace)

          (one.active_record? || catalog.tools_of(one).any?) &&
            controller.authorized?(:read, one.model || one.config)
        rescue AppError => e
          # Pundit raises where a policy is missing.
          AppError.expect(e) || false
        end
        offered.map { |one| [one.config.plural_resource_label.to_s, one.name] }.sort
      end

      # `given` is not put through `permit`, which would drop a malformed list of resources, and so widen the grant.
      #: (Array[[String, String]], untyped, ?Array[String]) -> void
      def initialize(choices, given, scopes = %w[read write])
        @choices = choices
        @scopes = scopes
        @given = given.is_a?(Hash) ? given : {}
        @access = text("access", "read")
        @resources = Array.wrap(@given["resources"]).compact_blank
      end

      # As a token's attributes.
      #: () -> { scopes: untyped, resources: untyped }
      def reach = { scopes: ["read", access], resources: resources.presence }

      private

      #: (String, String) -> String
      def text(name, default) = @given.fetch(name, default).try(:strip).to_s

      #: () -> void
      def check_resources
        errors.add(:resources, :inclusion) if (resources - choices.map(&:last)).any?
      end
    end
  end
end
