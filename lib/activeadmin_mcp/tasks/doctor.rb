# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Mistakes, risky settings and what is exposed.
    class Doctor
      # @rbs @catalog: Catalog
      # @rbs @config: Configuration
      # @rbs @resources: Array[ResourceReport]
      # @rbs @user: untyped

      # Curated pages are opened as the user that `as` names, or else as the first one.
      #: (as: String?) -> void
      def initialize(as:)
        @catalog = Catalog.current
        @config = ActiveadminMcp.config
        @user = as ? Tasks.find_user(as) : first_user
        reader = Admin::Reading::Reader.new(Tasks.agent(@user))
        @resources = Tools::Directory.new(reader).reachable.map { |resource| ResourceReport.new(reader, resource) }
      end

      #: () -> bool
      def healthy? = @catalog.mistakes.empty?

      #: () -> String
      def to_s
        { "Mistakes (their tools are hidden)" => @catalog.mistakes, "Risks" => risks,
          "Readable#{" (as #{@user.class} #{@user.id})" if @user}" => @resources.map(&:exposed),
          "Writable (where the user's form and the adapter allow)" => @resources.filter_map(&:writable),
          "Exposed" => exposed }
          .map { |heading, lines| ["#{heading}:", *(lines.presence || ["none"]).map { |line| "  #{line}" }].join("\n") }
          .join("\n\n")
      end

      private

      # Mistakes can be found without a user, or even a database.
      #: () -> untyped
      def first_user
        @config.user_class.safe_constantize.try(:first)
      rescue ConfigurationError, ActiveRecord::ActiveRecordError
        nil
      end

      #: () -> Array[String]
      def risks
        [*StorageReport.risks, *setting_risks, *@config.namespaces.flat_map { |name| namespace_risks(name) },
         *@resources.flat_map(&:risks), *@catalog.tools.filter_map { |tool| tool_risk(tool) }]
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
