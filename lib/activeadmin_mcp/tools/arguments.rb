# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A call's arguments, as the core has checked them against its tool.
    class Arguments
      # @rbs @checked: Hash[String, untyped]?
      # @rbs @index: Integer?
      # @rbs @json: String
      # @rbs @live: untyped

      # `index` is the tool's, or nil if there is no such tool. `live` has what depends on the user.
      #: (Integer?, String, ?untyped) -> void
      def initialize(index, json, live = nil)
        @index = index
        @json = json
        @live = live
      end

      #: (untyped) -> Arguments
      def with_live(live) = Arguments.new(@index, @json, live)

      # The tool's own, as a browser would send them.
      #: () -> Hash[String, untyped]
      def params = checked.fetch("params")

      # Those that the gem adds to an action: id, ids, scope, q and parent_id.
      #: () -> Hash[String, untyped]
      def controls = checked.fetch("controls")

      #: () -> Refusal?
      def refusal = checked["refusal"]&.then { |found| Refusal.new(found["code"], found["error"], found["details"]) }

      #: () -> bool
      def dry_run? = checked.dig("intent", "dry_run") || false

      #: () -> String?
      def key = checked.dig("intent", "key")

      # Each as JSON text that is the same for any spelling of it.
      #: () -> Hash[String, String]
      def canonical = checked.dig("intent", "canonical") || {}

      # As JSON text, without what was not understood.
      #: () -> String
      def understood = checked.dig("intent", "arguments") || "{}"

      private

      #: () -> Hash[String, untyped]
      def checked
        index = @index or return {}
        most_ids = ActiveadminMcp.config.limits.batch_ids
        @checked ||= Admin::Catalog.current.toolset.check(index, @json, live: @live, most_ids:)
      end
    end
  end
end
