# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # For the templates that tell of calls and records.
    module ActivityHelpers
      TONES = { "good" => %w[ok applied done],
                "doubt" => %w[part unconfirmed unfinished stopped],
                "bad" => %w[failed died problem validation_failed refused conflict timeout not_authorized not_permitted
                            not_found not_available invalid_arguments rate_limited too_large] }.freeze
      MOST_NAMED = 3
      LONGEST_VALUE = 300

      # "Laptop tried to change Ada Lovelace", with the records linked.
      #: (CallEntry) -> String
      def mcp_sentence(entry)
        call = entry.call
        tool = Calls::Plans::Request::BUILT_INS.include?(call.tool) ? call.tool : "action"
        records = mcp_subjects(entry)
        tense = entry.mood == "did" ? "past" : "present"
        deed = mcp_html("activity.#{tense}.#{records ? tool : "alone"}", records:, action: mcp_action_name(call.tool))
        mcp_html("activity.#{entry.mood}", agent: tag.strong(mcp_text(mcp_caller(call))), deed:)
      end

      #: (RecordRow, ?String) -> String
      def mcp_record(row, name = row.name)
        url = row.url
        url ? link_to(mcp_text(name), url) : mcp_text(name)
      end

      # A long one opens to its whole.
      #: (String) -> String
      def mcp_value(text)
        return tag.em(mcp_t("arguments.empty")) if text.empty?
        return mcp_text(text) if text.size <= LONGEST_VALUE

        tag.details(tag.summary(mcp_text(text.truncate(LONGEST_VALUE))) + mcp_text(text))
      end

      #: (String, String) -> String
      def mcp_outcome(scope, key)
        mcp_badge(mcp_t("#{scope}.#{key}"), TONES.find { |_, keys| keys.include?(key) }&.first || "plain")
      end

      # A badge, unless none of a call's records or a plan's items has been.
      #: (Integer, Integer) -> String?
      def mcp_undone(count, all)
        mcp_badge(mcp_t(count < all ? "calls.partly_undone" : "calls.undone"), "plain") if count.positive?
      end

      private

      #: (String) -> String
      def mcp_action_name(tool)
        description = Admin::Catalog.current.tool(tool)&.description
        mcp_text((description&.slice(/\A.*?(?=\.(\s|\z)|\z)/m) || tool.humanize).truncate(100))
      end

      # Nil for a call that is for no record.
      #: (CallEntry) -> String?
      def mcp_subjects(entry)
        named = entry.subjects.first(MOST_NAMED).map { |row| mcp_record(row) }
        more = entry.changes.count(&:subject?) - named.size
        return to_sentence([*named, *(mcp_t("records.more", count: more) if more.positive?)]) if named.any?

        mcp_unfound(entry.call)
      end

      #: (untyped) -> String?
      def mcp_unfound(call)
        arguments = call.arguments
        name = call.resource || arguments["resource"]
        resource = Admin::Catalog.current.registration(name)&.config&.resource_label if name.is_a?(String)
        return unless resource && (arguments["id"] || arguments["resource"])
        return mcp_text("#{resource} “#{arguments["id"].to_s.truncate(80)}”") if arguments["id"]

        call.tool == "create" ? mcp_t("records.a_new", resource:) : resource
      end
    end
  end
end
