# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # One tools/call, as the safeguards see it. They may attempt it more than once; its body runs once at most.
    class ToolCall
      # @rbs @latest: Attempt?
      # @rbs @digests: Array[String]?

      attr_reader :agent #: Admin::Agent
      attr_reader :name #: String
      attr_reader :elicitation #: Hash[String, untyped]
      attr_reader :tool #: Tools::_Tool?
      # Before any live form is known.
      attr_reader :arguments #: Tools::Arguments
      # Set for one call of a plan.
      attr_reader :item #: PlanItem?
      # Its row in the audit trail, once it has one.
      attr_accessor :id #: untyped

      #: (Admin::Agent, PlanItem, ?String?) -> ToolCall
      def self.of_item(agent, item, arguments = item.arguments)
        new(agent, { "name" => item.tool, "arguments" => arguments || "{}", "elicitation" => {} }, item)
      end

      #: (Admin::Agent, Hash[String, untyped], ?PlanItem?) -> void
      def initialize(agent, work, item = nil)
        @agent = agent
        @item = item
        @name, json, @elicitation = work.fetch_values("name", "arguments", "elicitation")
        @tool = Tools.find(name)
        @arguments = Tools::Arguments.new(tool&.index, json)
      end

      #: (Admin::Writing::Checkpoint) -> Answer
      def attempt(checkpoint) = (@latest = Attempt.new(self, checkpoint)).answer

      # Finds out whether the gates would pass it. Then it is `held`.
      #: () -> Answer
      def probe = agent.probe { attempt(Admin::Writing::Checkpoint.closed) }

      #: () -> bool
      def writes? = tool&.read_only? == false

      #: () -> bool
      def dry_run? = arguments.dry_run?

      #: () -> String?
      def key = arguments.key

      # No secret goes into it, so a key stays taken when the app's secret is changed.
      #: () -> String
      def key_digest = Digest::SHA256.hexdigest(JSON.generate([agent.identity, name, key]))

      #: () -> String?
      def version = tool&.version_in(arguments)

      # The same for the same token, tool and arguments, at the same host and path, which may be a tenant's.
      #: () -> String
      def digest = digests.fetch(0)

      # The same under each of the app's rotated secrets.
      #: () -> Array[String]
      def digests
        place = [agent.request.host.downcase, agent.request.script_name]
        @digests ||= Signature.all_of("call", [agent.identity, place, name, tool&.canonical(arguments)])
      end

      # Who is calling what, as the columns of a row.
      #: () -> Hash[Symbol, untyped]
      def origin = { **Record.user_columns(agent.user), token_id: agent.token&.id, tool: name }

      # As JSON text.
      #: () -> String
      def concealed_arguments = conceal(agent.uploads.described_in((latest.run&.arguments || arguments).understood))

      # Takes out of JSON text whatever is known by now to be secret, and the values under `more` names.
      #: (String, ?Array[String]) -> String
      def conceal(json, more = [])
        known = latest.run&.concealment || {}
        Admin::HiddenAttributes.core.conceal(json, **known, hide: known[:hide].to_a | more)
      end

      # The same for what it is about to change.
      #: (Admin::History::RecordChange) -> Admin::History::RecordChange
      def concealed(change)
        return change if change.changes.empty?

        pairs = JSON.parse(conceal(Core.encode([change.changes])), max_nesting: false).first
        change.with(changes: pairs.transform_values { |pair| pair.is_a?(Array) ? pair : [pair, pair] })
      end

      #: () -> Admin::Registration?
      def registration = tool&.registration_in(arguments)

      # Whether the token's scopes and resources cover it.
      #: () -> boolish
      def within_token? = (!writes? || agent.may_write?) && registration.then { |one| one.nil? || agent.reaches?(one) }

      # The rest is about the latest attempt.
      #: () -> Admin::Writing::PendingWrite?
      def held = latest.checkpoint.held

      #: () -> Admin::Writing::Execution?
      def execution = latest.execution

      #: () -> bool
      def ran? = execution&.ran? || false

      #: () -> Integer
      def changed_records = dry_run? || agent.person? ? 0 : execution&.changed_records || 0

      # Whether the user has the tool, whatever may be said of these records.
      #: () -> boolish
      def offered? = agent.act { latest.run&.offered? }

      # What the app did on the pages that a read opened, if anything.
      #: () -> Hash[Symbol, untyped]?
      def effects_of_read
        logs = latest.logs.select(&:any?)
        return if logs.empty?

        { writes: logs.sum(&:writes), rows: logs.sum(&:changed_records), records: [], jobs: logs.flat_map(&:jobs),
          mails: logs.sum(&:mails) }
      end

      private

      # Before the first, it is one that is never made.
      #: () -> Attempt
      def latest = @latest ||= Attempt.new(self, Admin::Writing::Checkpoint.closed)
    end
  end
end
