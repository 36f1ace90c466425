# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # The doctor's words on one resource.
    class ResourceReport
      # @rbs @exposure: ReadableReport
      # @rbs @registration: Admin::Registration
      # @rbs @rule: Admin::HiddenAttributes
      # @rbs @seen: Hash[Symbol, untyped]?

      BROKEN = "has an index page that raises, so it makes nothing readable. Open it in a browser to see the error."

      #: (Admin::CallContext, Admin::Registration) -> void
      def initialize(context, registration)
        @registration = registration
        @exposure = ReadableReport.new(context, registration)
        @rule = context.rule(registration)
        @seen = context.agent.act { @exposure.as_user } if context.agent.user
      end

      #: () -> String
      def exposed
        secret = @rule.withheld
        "#{@registration.name}: #{readable}#{" Secret: #{secret.join(", ")}." if secret.any?}"
      rescue ActiveRecord::ActiveRecordError
        "#{@registration.name}: unknown, because its table cannot be read."
      end

      #: () -> String?
      def writable
        tools = Admin::Catalog.current.built_ins_of(@registration).reject(&:read_only?)
        return if tools.empty? || ActiveadminMcp.config.read_only

        children = @registration.destroyable_children.presence&.then { |all| "; its form deletes #{all.to_sentence}" }
        "#{@registration.name}: #{tools.map(&:tool_name).join(", ")}#{children}"
      end

      #: () -> Array[String]
      def risks
        revealed = @registration.reveal.map { |name| "reveals #{name}, even if it is a secret. #{undo("reveal:")}" }
        [*revealed, *credential_risks, *unknown_names, *page_risks].map { |risk| "#{@registration.name} #{risk}" }
      rescue ActiveRecord::ActiveRecordError
        []
      end

      private

      #: () -> String
      def readable
        return "#{@exposure.at_most.join(", ")} (from only:)." if @registration.only

        seen = @seen or return "what each user's pages show of #{@exposure.at_most.join(", ")}."
        more = seen.fetch(:show).presence&.then { |names| "; show adds #{names.join(", ")}" }
        source = seen.fetch(:everything) ? "a stock page" : "its curated pages"
        "#{seen.fetch(:query).join(", ")}#{more} (from #{source}, for this user)."
      end

      #: () -> Array[String]
      def credential_risks
        model = @registration.model
        return [] unless @registration.writable.any? && Admin::Forms::Credentials.held_by?(model)

        names = Admin::Forms::Credentials.among(model, @registration.writable)
        names |= @registration.writable & @rule.withheld
        danger = "with which one could sign in and shed its token's limits"
        names.map { |name| "lets agents write #{name}, #{danger}. #{undo("writable:")}" }
      end

      #: (String) -> String
      def undo(option) = "Unless agents need it, take it out of #{option}."

      #: () -> Array[String]
      def page_risks
        seen = @seen or return []
        lost = seen.fetch(:lost).presence&.then do |names|
          "has columns that only its stock CSV export shows, which agents cannot read: #{names.join(", ")}. " \
            "If they should, add mcp reveal: %i[#{names.join(" ")}], or write a csv block."
        end
        [lost, (BROKEN unless seen.fetch(:renders))].compact
      end

      #: () -> Array[String]
      def unknown_names
        model = @registration.model
        lists = { "hide:" => @registration.hide, "only:" => @registration.only.to_a, "reveal:" => @registration.reveal }
        lists.flat_map do |option, names|
          names.reject { |name| model.has_attribute?(name) || model.reflect_on_association(name) }.map do |name|
            hint = Core.did_you_mean(name, model.attribute_names)
            "has #{name} in #{option}, but no such attribute.#{hint} Correct the name, or remove it."
          end
        end
      end
    end
  end
end
