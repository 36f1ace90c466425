# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # One tools/call, as the safeguards see it. They may attempt it more than once; its body runs once at most.
    class Call
      # @rbs @arguments: String
      # @rbs @attempt: Attempt?
      # @rbs @catalog: Catalog
      # @rbs @checked: Hash[String, untyped]?
      # @rbs @digests: Array[String]?

      attr_reader :agent #: Access::Agent
      attr_reader :name #: String
      attr_reader :elicitation #: Hash[String, untyped]
      # An Action, a BuiltIn's class, or nil.
      attr_reader :tool #: untyped

      #: (Access::Agent, Hash[String, untyped]) -> void
      def initialize(agent, work)
        @agent = agent
        @name, @arguments, @elicitation = work.fetch_values("name", "arguments", "elicitation")
        @catalog = Catalog.current
        @tool = @catalog.built_in(@name) || @catalog.tool(@name)
      end

      #: () -> String
      def answer = Safeguards.run(self).to_core

      #: (Safeguards::Checkpoint) -> Answer
      def attempt(checkpoint) = (@attempt = Attempt.new(self, checkpoint)).answer

      # Finds out whether the gates would pass it. Then it is `held`.
      #: () -> Answer
      def probe = agent.probe { attempt(Safeguards::Checkpoint.closed) }

      # The core's verdict on the arguments, before any live form is known.
      #: () -> Hash[String, untyped]
      def checked = @checked ||= check(nil)

      #: (untyped) -> Hash[String, untyped]
      def check(live)
        @catalog.toolset.check(tool.index, @arguments, live:, most_ids: ActiveadminMcp.config.limits.batch_ids)
      end

      #: () -> bool
      def writes? = !tool.nil? && !tool.read_only?

      #: () -> bool
      def dry_run? = intent.fetch("dry_run", false)

      #: () -> String?
      def key = intent["key"]

      # A built-in tool's `version`.
      #: () -> String?
      def version = (checked.dig("params", "version") if tool.is_a?(Class))

      # The same for the same token, tool and arguments, at the same host and path, which may be a tenant's.
      #: () -> String
      def digest = digests.fetch(0)

      # The same under each of the app's rotated secrets.
      #: () -> Array[String]
      def digests
        @digests ||= begin
          spelling = registration && tool.is_a?(Class) ? { "resource" => registration&.name } : {}
          place = [agent.request.host.downcase, agent.request.script_name]
          Signature.all_of("call", [agent.identity, place, name, intent.fetch("canonical").merge(spelling)])
        end
      end

      # Who is calling what, as the columns of a row.
      #: () -> Hash[Symbol, untyped]
      def origin = { **Record.user_columns(agent.user), token_id: agent.token&.id, tool: name }

      # As JSON text.
      #: () -> String
      def concealed_arguments = conceal(@attempt&.live_arguments || intent.fetch("arguments"))

      # Takes out of JSON text whatever is known by now to be secret, and the values under `more` names.
      #: (String, ?Array[String]) -> String
      def conceal(json, more = [])
        known = run&.concealment || early_concealment
        Admin::AttributeRule.core.conceal(json, **known, hide: known[:hide].to_a | more)
      end

      # Whether the token's scopes and resources cover it.
      #: () -> boolish
      def within_token? = (!writes? || agent.may_write?) && registration.then { |one| one.nil? || agent.reaches?(one) }

      # What the app did on the pages that a read opened, if anything.
      #: () -> Hash[Symbol, untyped]?
      def effects_of_read
        logs = @attempt&.logs.to_a.select(&:any?)
        return if logs.empty?

        { writes: logs.sum(&:writes), rows: logs.sum(&:changed_records), records: [], jobs: logs.flat_map(&:jobs),
          mails: logs.sum(&:mails) }
      end

      # What it does, for a person.
      #: (Admin::Registration) -> String
      def description(resource)
        tool.is_a?(Action) ? tool.description : Ui::Words.t("tools.#{name}", resource: resource.label)
      end

      # The rest is about the latest attempt.
      #: () -> Safeguards::Proposal?
      def held = @attempt&.checkpoint&.held

      #: () -> bool
      def ran? = run&.ran? || false

      #: () -> Integer
      def changed_records = dry_run? ? 0 : run&.changed_records || 0

      # Whether its records were seen to fail its gates, once it had run.
      #: () -> bool
      def closed_itself_out? = run&.repeatable? == false

      # Whether the user has the tool, whatever may be said of these records.
      #: () -> boolish
      def offered? = agent.act { tool.is_a?(Action) ? Listing.new(agent).names.include?(name) : run&.offered? }

      private

      #: () -> untyped
      def run = @attempt&.run

      #: () -> Hash[String, untyped]
      def intent = (tool && checked["intent"]) || {}

      #: () -> Admin::Registration?
      def registration
        return tool.registration if tool.is_a?(Action)

        named = JSON.parse(intent.dig("canonical", "resource") || "null")
        @catalog.registration(named) if named.is_a?(String)
      end

      #: () -> Hash[Symbol, untyped]
      def early_concealment
        secrets = registration&.then { |found| Secrets.new(@catalog, found) }
        { secrets: secrets&.to_h, harmless: ([] unless tool.is_a?(Action)) }
      end
    end
  end
end
