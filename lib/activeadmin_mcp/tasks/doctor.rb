# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Mistakes, risky settings and what is exposed.
    class Doctor
      # @rbs @catalog: Catalog
      # @rbs @config: Configuration

      #: () -> void
      def initialize
        @catalog = Catalog.current
        @config = ActiveadminMcp.config
      end

      #: () -> bool
      def healthy? = @catalog.mistakes.empty?

      #: () -> String
      def to_s
        { "Mistakes (their tools are hidden)" => @catalog.mistakes, "Risks" => risks, "Exposed" => exposed }
          .map { |heading, lines| ["#{heading}:", *(lines.presence || ["none"]).map { |line| "  #{line}" }].join("\n") }
          .join("\n\n")
      end

      private

      #: () -> Array[String]
      def risks
        visible = @catalog.registrations.reject(&:hidden?)
        [*setting_risks, *@config.namespaces.flat_map { |name| namespace_risks(name) },
         *visible.flat_map { |registration| resource_risks(registration) },
         *@catalog.tools.filter_map { |tool| tool_risk(tool) }]
      end

      #: () -> Array[String]
      def setting_risks
        return [] if @config.route_constraints

        ["config.route_constraints is false, so calls skip the constraints round the admin's routes."]
      end

      #: (Symbol) -> Array[String]
      def namespace_risks(name)
        return [] if Admin.namespace_settings(name).authentication_method

        ["Namespace :#{name} has no authentication_method, so any user with a token gets in."]
      end

      #: (Admin::Registration) -> Array[String]
      def resource_risks(registration)
        revealed = registration.reveal.map { |name| "#{registration.name} reveals #{name}, even if it is a secret." }
        return revealed unless registration.active_record? && registration.hide.any?

        known = registration.model.attribute_names
        unknown = registration.hide.reject { |name| known.include?(name) || registration.model.method_defined?(name) }
        revealed + unknown.map do |name|
          "#{registration.name} hides #{name}, which is not one of its attributes.#{Core.did_you_mean(name, known)}"
        end
      end

      #: (Tools::Action) -> String?
      def tool_risk(tool)
        return unless tool.action.kind == :member && !tool.finds_records?

        "#{tool.name} has lookup: false, so only its own body checks the record."
      end

      #: () -> Array[String]
      def exposed
        everyone = Tasks.agent(nil)
        @catalog.tools.select { |tool| everyone.may_use?(tool) }.map do |tool|
          "#{tool.name}: #{tool.read_only? ? "reads" : "writes"}, through #{tool.verb.upcase} to " \
            "#{tool.registration.name}'s #{tool.action.kind} action #{tool.action.name}"
        end
      end
    end
  end
end
