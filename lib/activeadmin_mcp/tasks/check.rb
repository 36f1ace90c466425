# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Compares the tools with the browser's pages, for one user. It only probes.
    class Check
      # @rbs @agent: LocalAgent
      # @rbs @findings: Findings
      # @rbs @only: Array[String]

      # `only` names the resources to check, or is empty for all.
      #: (as: String?, ?only: String?) -> void
      def initialize(as:, only: nil)
        raise Misuse, "Say whose pages to compare, with AS=<email or id>." unless as

        @agent = LocalAgent.new(Users.find(as))
        @only = only.to_s.tr(",", " ").split
        @findings = Findings.new
      end

      # Yields a line as each resource is done, and gives the report.
      #: () { (String) -> void } -> String
      def run
        all = registrations
        all.each.with_index(1) do |registration, place|
          @agent.act { ResourceCheck.new(@agent, registration, @findings).run }
          yield "[#{place}/#{all.size}] #{registration.name}: #{@findings.summary(registration.name)}"
        end
        @findings.to_s
      end

      #: () -> bool
      def right? = @findings.right?

      private

      #: () -> Array[Admin::Registration]
      def registrations
        @agent.inside do |context|
          finder = Tools::ResourceFinder.new(context)
          @only.empty? ? finder.admitted : @only.map { |name| finder.find(name).tap { |one| context.admit(one) } }
        end
      rescue Refusal => e
        raise Misuse, [e.message, *(SetupReport::TURNED_AWAY if e.code == "not_authorized")].join(" ")
      end
    end
  end
end
