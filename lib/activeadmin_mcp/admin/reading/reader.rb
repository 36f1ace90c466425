# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What the visits of one reading call share.
      class Reader
        # @rbs @entered: Set[untyped]
        # @rbs @secrets: Hash[Registration, Secrets]
        # @rbs @sources: Hash[Registration, Source]

        attr_reader :agent #: Access::Agent
        attr_reader :catalog #: Catalog
        # Holds the records that were loaded, whose secrets a page may have drawn.
        attr_reader :log #: Effects::Log

        #: (Access::Agent) -> void
        def initialize(agent)
          @agent = agent
          @catalog = Catalog.current
          @log = Effects::Log.new
          @entered = Set.new
          @secrets = {}
          @sources = {}
        end

        #: (Registration) -> Secrets
        def secrets(registration) = @secrets[registration] ||= Secrets.new(catalog, registration)

        #: (Registration) -> AttributeRule
        def rule(registration) = secrets(registration).rule

        #: (Registration) -> Source
        def source(registration) = @sources[registration] ||= Source.new(self, registration)

        # Makes the core filter the secret values of every record that has been loaded.
        #: (Secrets) -> void
        def teach(secrets) = [agent.user, *log.loaded_records].each { |record| secrets.learn(record) }

        #: (Registration) -> void
        def entered(registration) = @entered << registration.namespace

        # Raises unless the resource's namespace lets this user in.
        #: (Registration) -> void
        def admit(registration)
          at_door([registration]) { nil } unless @entered.include?(registration.namespace)
        end

        #: [T] (Array[Registration]) { (Visit) -> T } -> T
        def at_door(registrations, &) = Door.new(agent, registrations, catalog.routes).pass(&)
      end
    end
  end
end
