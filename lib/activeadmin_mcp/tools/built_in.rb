# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One call of a tool that the gem itself offers. A subclass declares its params in the vocabulary
    # of `mcp:`, so that what is advertised is what the core enforces.
    class BuiltIn
      # @rbs @arguments: Hash[String, untyped]
      # @rbs @checked: Hash[String, untyped]
      # @rbs @reader: Admin::Reading::Reader
      # @rbs @registration: Admin::Registration?

      # Past any real table, and within what a database takes.
      LAST_OFFSET = 10**15

      RESOURCE = { resource: { required: true, hint: "Its name, from list_resources" } }.freeze
      ID = { id: { required: true, hint: "Its primary key, its url, or the id in that url" } }.freeze
      PARENT = { parent_id: { hint: "For a nested resource, its parent's id" } }.freeze
      OFFSET = {
        offset: { type: :integer, minimum: 0, maximum: LAST_OFFSET, hint: "The last result's next_offset" }
      }.freeze
      SHAPE = {
        fields: { type: :array, hint: "Only these attributes. Name \"display\" to keep it" },
        include: { type: :array, hint: "Associations to put inside each record" }
      }.freeze

      #: () -> Array[singleton(BuiltIn)]
      def self.all
        [ListResources, DescribeResource, Query, Show, Aggregate, DescribeForm, Create, Update, Destroy, AddComment]
      end

      #: () -> bool
      def self.read_only? = true

      #: () -> bool
      def self.destructive? = false

      # Whether a resource can declare `dry_run: true` for it.
      #: () -> bool
      def self.previews? = false

      # Why no user may use it on a resource.
      #: (Admin::Registration) -> String?
      def self.obstacle(_registration) = nil

      #: () -> String
      def self.tool_name = name.to_s.demodulize.underscore

      # Its position in the core's catalog.
      #: () -> Integer
      def self.index = BuiltIn.all.index(self).to_i

      #: () -> Hash[Symbol, untyped]
      def self.declaration
        about = { title: tool_name.humanize, description: const_get(:DESCRIPTION), read_only: read_only?,
                  idempotent: read_only?, destructive: destructive? }
        { name: tool_name, about:, params: const_get(:PARAMS), dry_run: previews? }
      end

      # `checked` is the core's verdict on the arguments.
      #: (Access::Agent, Hash[String, untyped]) -> void
      def initialize(agent, checked)
        @reader = Admin::Reading::Reader.new(agent)
        @checked = checked
        @arguments = checked["params"]
      end

      #: () -> Hash[Symbol, untyped]
      def report
        check_arguments
        told(Deadline.enforce { @reader.log.watch { answer } })
      rescue Refusal => e
        told(result: unless_turned_away(e).to_h)
      end

      #: () -> Array[Effects::Log]
      def logs = [@reader.log]

      private

      # A user whom the admin turns away is told that instead.
      #: () -> void
      def check_arguments
        refusal = @checked["refusal"] or return settle_ids
        directory.admitted
        raise Refusal.new(refusal["code"], refusal["error"], refusal["details"])
      end

      #: () -> void
      def settle_ids
        return unless @arguments.key?("id") || @arguments.key?("parent_id")

        @arguments = Admin::Ids::Resolver.new(@reader, registration).settle(@arguments)
      end

      # The result, and where the core finds its rows.
      #: () -> Hash[Symbol, untyped]
      def answer = raise(NotImplementedError)

      #: (Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def told(answer)
        secrets = @registration&.then { |found| @reader.secrets(found) }
        @reader.teach(secrets) if secrets && answer[:result].key?(:flash)
        { **answer, secrets: secrets&.to_h, limit: ActiveadminMcp.config.limits.result_bytes }.compact
      end

      # Some refusals come before any visit, and would describe a resource to a user who may not see it.
      #: (Refusal) -> Refusal
      def unless_turned_away(refusal)
        unless %w[not_authorized timeout failed].include?(refusal.code)
          @registration&.then { |found| @reader.admit(found) }
        end
        refusal
      rescue Refusal => e
        e
      end

      #: () -> Directory
      def directory = Directory.new(@reader)

      #: () -> Admin::Registration
      def registration = @registration ||= directory.find(@arguments.fetch("resource"))

      #: () -> String?
      def parent_id
        given = @arguments["parent_id"]
        if given && !registration.parent
          raise Refusal.invalid_arguments(["parent_id cannot be used: #{registration.name} has no parent."])
        end

        given
      end

      #: () -> Integer
      def offset = @arguments.fetch("offset", 0).to_i

      #: (singleton(BuiltIn)) -> void
      def check_available(tool)
        reason = tool.obstacle(registration) or return
        raise Refusal.new(:not_available, "#{tool.tool_name} cannot be used on #{registration.name}: #{reason}.")
      end

      #: () -> Admin::Reading::Tour
      def collection_tour
        if registration.needs_parent? && !parent_id
          raise Refusal.invalid_arguments(["parent_id is required: give the #{registration.parent_name}'s id."])
        end

        Admin::Reading::Tour.new(@reader, registration, parent_id)
      end

      #: [T] () { (Admin::Reading::Tour) -> T } -> T
      def record_tour(&) = Admin::Reading::Tour.to_record(@reader, registration, @arguments.fetch("id"), parent_id, &)

      # Nil where the key is itself a secret.
      #: (untyped) -> untyped
      def id_of(record)
        key = Array(record.class.primary_key)
        Records::Value.encode(record.id) unless @reader.rule(registration).withheld.intersect?(key)
      end
    end
  end
end

require_relative "built_in/search"
require_relative "built_in/write"
require_relative "built_in/form_write"
require_relative "built_in/add_comment"
require_relative "built_in/aggregate"
require_relative "built_in/create"
require_relative "built_in/describe_form"
require_relative "built_in/describe_resource"
require_relative "built_in/destroy"
require_relative "built_in/list_resources"
require_relative "built_in/query"
require_relative "built_in/show"
require_relative "built_in/update"
