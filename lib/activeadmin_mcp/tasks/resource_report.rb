# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # The doctor's words on one resource.
    class ResourceReport
      # @rbs @exposure: Admin::Reading::Exposure
      # @rbs @registration: Admin::Registration
      # @rbs @seen: Hash[Symbol, Array[String]]?

      #: (Admin::Reading::Reader, Admin::Registration) -> void
      def initialize(reader, registration)
        @registration = registration
        @exposure = Admin::Reading::Exposure.new(reader, registration)
        @seen = reader.agent.act { @exposure.as_user } if reader.agent.user
      end

      #: () -> String
      def exposed
        secret = @exposure.secret
        "#{@registration.name}: #{readable}#{" Secret: #{secret.join(", ")}." if secret.any?}"
      rescue ActiveRecord::ActiveRecordError
        "#{@registration.name}: unknown, because its table cannot be read."
      end

      #: () -> String?
      def writable
        tools = Catalog.current.built_ins_of(@registration).reject(&:read_only?)
        return if tools.empty? || ActiveadminMcp.config.read_only

        children = @registration.destroyable_children.presence&.then { |all| "; its form deletes #{all.to_sentence}" }
        "#{@registration.name}: #{tools.map(&:tool_name).join(", ")}#{children}"
      end

      #: () -> Array[String]
      def risks
        revealed = @registration.reveal.map { |name| "reveals #{name}, even if it is a secret. #{undo("reveal:")}" }
        [*revealed, *credential_risks, *unknown_names, *export_risk].map { |risk| "#{@registration.name} #{risk}" }
      rescue ActiveRecord::ActiveRecordError
        []
      end

      private

      #: () -> String
      def readable
        stock = @exposure.stock.presence&.then { |pages| "its stock #{pages.to_sentence}" }
        source = @registration.only ? "only:" : stock
        return "#{@exposure.unlimited.join(", ")} (from #{source})." if source

        seen = @seen or return "what its curated pages show each user."
        more = seen.fetch(:show).presence&.then { |names| "; show adds #{names.join(", ")}" }
        "#{seen.fetch(:query).join(", ")}#{more} (from its curated pages, for this user)."
      end

      #: () -> Array[String]
      def credential_risks
        model = @registration.model
        return [] unless @registration.writable.any? && Admin::Forms::Credentials.held_by?(model)

        names = Admin::Forms::Credentials.among(model, @registration.writable)
        names |= @registration.writable & @exposure.secret
        danger = "with which one could sign in and shed its token's limits"
        names.map { |name| "lets agents write #{name}, #{danger}. #{undo("writable:")}" }
      end

      #: (String) -> String
      def undo(option) = "Unless agents need it, take it out of #{option}."

      #: () -> String?
      def export_risk
        return unless @registration.only.nil? && @exposure.stock == ["CSV export"]

        names = @exposure.unlimited - @registration.reveal - @seen&.fetch(:drawn).to_a
        return if names.empty?

        claim = @seen ? "only its stock CSV export hands over" : "its stock CSV export hands over every column:"
        "has curated pages, but #{claim} #{names.join(", ")}. Agents can read those. Write a csv block, or use hide:."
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
