# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # An `mcp_action` line for each action that nobody has declared yet.
    class Suggestions
      # @rbs @agent: Admin::Agent
      # @rbs @catalog: Admin::Catalog
      # @rbs @taken: Set[String]

      HEADING = "# Paste the lines that you want into their resources, and say in each description what it does."
      UNREAD = "# This user's pages could not be read, so forms and labels may be missing. Name another user in AS=."

      # Labels and choices are read from the pages of the user that `as` names, or else of the first one.
      #: (?as: String?) -> void
      def initialize(as: nil)
        @agent = LocalAgent.new(Users.find_or_first(as))
        @catalog = Admin::Catalog.current
        @taken = @catalog.tools.to_set(&:name)
      end

      #: () -> String
      def to_s
        sections = @catalog.registrations.reject(&:hidden?).filter_map { |registration| section(registration) }
        sections.empty? ? "# No action is left to expose." : [HEADING, *turned_away, *sections].join("\n\n")
      end

      private

      # The lines would otherwise lack their forms and labels without a word.
      #: () -> String?
      def turned_away
        return unless @agent.user

        own = @catalog.registrations.group_by(&:namespace).values.first.to_a
        @agent.act { Admin::CallContext.new(@agent).in_namespace(own) { nil } }
        nil
      rescue Refusal => e
        [UNREAD, *e.to_h[:redirect_to]&.then { |url| "# The admin sends them to #{url[/[^?#\s]*/]}." }].join("\n")
      end

      #: (Admin::Registration) -> String?
      def section(registration)
        # One name may be declared once for each verb.
        by_name = registration.actions.group_by { |action| [action.kind, action.name] }.values
        left = by_name.reject { |actions| actions.any? { |action| declared?(action) || unusable?(action) } }
        return if left.empty?

        pages = Pages.new(@agent, registration)
        ["# == #{registration.name}", *left.map { |actions| Suggestion.new(actions, @taken, pages).to_s }].join("\n")
      end

      # A faulty declaration is the doctor's business, and a second one would not mend it.
      #: (Admin::Action) -> boolish
      def declared?(action)
        registration = action.registration
        action.inline_options || @catalog.tools_of(registration).any? { |tool| tool.action == action } ||
          registration.config.mcp_annotations.any? { |annotation| annotates?(annotation, action) }
      end

      #: (Hash[Symbol, untyped], Admin::Action) -> bool
      def annotates?(annotation, action)
        kind = Hash.try_convert(annotation[:options])&.with_indifferent_access&.dig(:kind) || action.kind
        annotation[:name] == action.name && kind.to_s.downcase == action.kind.to_s
      end

      # A page itself is exposed with `mcp`. Deleting in bulk should take more thought than a paste.
      #: (Admin::Action) -> bool
      def unusable?(action)
        return true if (action.kind == :page && action.name == "index") || !action.survey[:routed]

        action.batch? && action.name == "destroy" && Admin.own_file?(action.body.source_location&.first)
      end
    end
  end
end
