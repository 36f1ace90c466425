# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # What the visits of one call share.
    class CallContext
      # @rbs @entered: Set[untyped]
      # @rbs @foreign_secrets: Hash[untyped, Array[String]]
      # @rbs @secrets: Hash[Registration, Secrets]
      # @rbs @kept: Hash[untyped, untyped]

      attr_reader :agent #: Agent
      attr_reader :catalog #: Catalog
      # Holds the records that were loaded, whose secrets a page may have drawn.
      attr_reader :log #: Effects::Log

      #: (Agent) -> void
      def initialize(agent)
        @agent = agent
        @catalog = Catalog.current
        @log = Effects::Log.new
        @entered = Set.new
        @secrets = {}
        @foreign_secrets = {}
        @kept = {}
      end

      #: (Registration) -> Secrets
      def secrets(registration) = @secrets[registration] ||= Secrets.new(catalog, registration, @foreign_secrets)

      #: (Registration) -> HiddenAttributes
      def rule(registration) = secrets(registration).rule

      # What the block makes of a key, once for the call.
      #: [T] (untyped) { () -> T } -> T
      def once(key) = @kept.fetch(key) { @kept[key] = yield }

      # Makes the core filter the secret values of every record that has been loaded.
      #: (Registration) -> void
      def collect_secrets(registration)
        [agent.user, *log.loaded_records].each { |record| secrets(registration).add_record(record) }
      end

      #: (Registration) -> void
      def entered(registration) = @entered << registration.namespace

      # Raises unless the resource's namespace lets this user in.
      #: (Registration) -> void
      def admit(registration)
        in_namespace([registration]) { nil } unless @entered.include?(registration.namespace)
      end

      #: [T] (Array[Registration]) { (Visit) -> T } -> T
      def in_namespace(registrations, &) = NamespaceVisit.new(agent, registrations, catalog.routes).pass(&)
    end
  end
end
