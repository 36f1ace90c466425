# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Mistakes, risky settings and what is exposed.
    class Doctor
      # @rbs @cascades: CascadeReport
      # @rbs @catalog: Admin::Catalog
      # @rbs @crashes: Array[String]
      # @rbs @config: Configuration
      # @rbs @form_problems: Array[String]
      # @rbs @resources: Array[ResourceReport]
      # @rbs @setup_mistakes: Array[String]
      # @rbs @user: untyped

      # Curated pages are opened as the user that `as` names, or else as the first one.
      #: (as: String?) -> void
      def initialize(as:)
        @catalog = Admin::Catalog.current
        @config = ActiveadminMcp.config
        @setup_mistakes = [*StorageReport.mistakes, *SetupReport.mistakes]
        @user = Users.find_or_first(as)
        context = Admin::CallContext.new(LocalAgent.new(@user))
        reachable = Tools::ResourceFinder.new(context).reachable
        @resources = reachable.map { |resource| ResourceReport.new(context, resource) }
        @crashes = @user ? reachable.flat_map { |resource| crashes(context.agent, resource) } : []
        @form_problems = @user ? @catalog.tools.filter_map { |tool| form_problem(context.agent, tool) } : []
        @cascades = CascadeReport.new(reachable)
      end

      #: () -> bool
      def healthy? = @catalog.mistakes.empty? && @setup_mistakes.empty? && @crashes.empty?

      #: () -> String
      def to_s
        { "Mistakes in the setup" => @setup_mistakes, "Mistakes (their tools are hidden)" => @catalog.mistakes,
          "Reads that fail" => @crashes, "Actions whose form cannot be read" => @form_problems, "Risks" => risks,
          "Readable#{" (as #{@user.class} #{@user.id})" if @user}" => @resources.map(&:exposed),
          "Writable (where the user's form and the adapter allow)" => @resources.filter_map(&:writable),
          "Cascades (the tables in which a destroy can delete more rows)" => @cascades.lines,
          "Exposed" => exposed,
          "Hidden from this user" => @user && Tools::Listing.new(LocalAgent.new(@user)).hidden_by_adapter }
          .map { |heading, lines| ["#{heading}:", *(lines.presence || ["none"]).map { |line| "  #{line}" }].join("\n") }
          .join("\n\n")
      end

      private

      #: (Admin::Agent, Admin::Registration) -> Array[String]
      def crashes(agent, resource)
        calls = ToolProbe.new(agent, resource)
        %w[describe_resource query].filter_map do |tool|
          result = agent.act { calls.call(tool) }.to_h
          "#{resource.name}'s #{tool}: #{result[:raised] || result[:error]}".truncate(400) if result[:code] == "failed"
        end
      end

      # It may be drawn for other users or records, so it is no sure mistake.
      #: (Admin::Agent, Admin::ExposedAction) -> String?
      def form_problem(agent, tool)
        return unless tool.form?

        result = agent.act { ToolProbe.new(agent, tool.registration).call("describe_form", tool: tool.name) }.to_h
        case result[:code]
        when nil, "invalid_arguments" then nil
        when "not_available" then result[:error]
        when "not_found" then "#{tool.name} was not tried: no record was found that this user may run it on."
        else "#{tool.name}: #{result[:raised] || result[:error]}".truncate(400)
        end
      end

      #: () -> Array[String]
      def risks
        [*StorageReport.risks, *SetupReport.risks(@user), *@resources.flat_map(&:risks), *count_risk,
         *@catalog.tools.flat_map { |tool| [lookup_risk(tool), get_risk(tool), name_risk(tool)] }].compact
      end

      #: () -> String?
      def count_risk
        count = @user && Tools::ClientLimits.excessive_count(LocalAgent.new(@user)) or return

        "#{@user.class} #{@user.id} is offered #{count} tools, and some clients take no more than " \
          "#{Tools::ClientLimits::MOST_TOOLS}. A token's resources narrow the list: tick some when you make it."
      end

      #: (Admin::ExposedAction) -> String?
      def name_risk(tool)
        longest = Tools::ClientLimits::LONGEST_NAME
        return if tool.name.size <= longest

        "#{tool.name} has #{tool.name.size} characters, and some clients drop a tool whose name is too long with " \
          "their prefix. Give it a tool_name: of at most #{longest}."
      end

      #: (Admin::ExposedAction) -> String?
      def lookup_risk(tool)
        return unless tool.action.kind == :member && !tool.finds_records?

        "#{tool.name} has lookup: false, so only its own body checks the record. Have it call authorize! on the record."
      end

      #: (Admin::ExposedAction) -> String?
      def get_risk(tool)
        return if tool.verb != "get" || tool.read_only? || tool.declares_read_only?

        "#{tool.name} is a GET action that does not say whether it writes, so read tokens do not get it. " \
          "Add read_only: true if it changes nothing, or else read_only: false."
      end

      #: () -> Array[String]
      def exposed
        everyone = LocalAgent.new(nil)
        @catalog.tools.select { |tool| everyone.may_use?(tool) }.map do |tool|
          "#{tool.name}: #{tool.read_only? ? "reads" : "writes"}, through #{tool.verb.upcase} to " \
            "#{tool.registration.name}'s #{tool.action.kind} action #{tool.action.name}"
        end
      end
    end
  end
end
