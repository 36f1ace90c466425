# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The tools that one agent is offered.
    class Listing
      # @rbs @agent: Admin::Agent
      # @rbs @catalog: Admin::Catalog
      # @rbs @previews: Hash[untyped, Array[String]]
      # @rbs @redirected: Refusal::Redirected?

      #: (Admin::Agent) -> void
      def initialize(agent)
        @agent = agent
        @catalog = Admin::Catalog.current
        @previews = {}
      end

      #: () -> String
      def answer
        list = @catalog.toolset.list(@agent.act { with_suggestions(offered(previews: true, &:live)) } || {})
        @redirected&.then { |refusal| with_advice(list, refusal) } || list
      end

      #: () -> Array[String]
      def names = offered { nil }.keys.map(&:tool_name)

      # One resource's tools, from inside a visit. With a `record`, those that may run on it.
      #: (Admin::Registration, Admin::Visit, ?untyped) -> Array[String]
      def names_on(registration, visit, record = nil)
        tools = @catalog.tools_of(registration).select { |tool| @agent.may_use?(tool) }
        stand_in = ->(own) { Admin::UndispatchedController.build(visit, own) }
        fitting = offered_inside(visit, tools, stand_in) { |offer| record.nil? || offer.accepts?(record) }
        fitting.filter_map { |tool, fits| tool.name if fits }
      end

      # Raises what a caller must be told instead of anything about this tool's arguments.
      #: (Admin::ExposedAction) -> void
      def check_known(tool)
        reason = namespace_visit([tool.registration]).pass { |visit| why_hidden(tool, visit) }
        raise Refusal::UnknownTool, reason if reason
      end

      # For the developer: a sentence for each tool that the adapter hides from this user.
      #: () -> Array[String]
      def hidden_by_adapter
        @catalog.tools.group_by { |tool| tool.registration.namespace }.each_value.flat_map do |tools|
          namespace_visit(tools.map(&:registration)).pass do |visit|
            tools.filter_map do |tool|
              why_hidden(tool, visit)
            end
          end
        rescue Refusal
          []
        end
      end

      # What this user may do depends on the resource that a call names, and is decided then.
      #: (Array[Admin::Registration]) -> Array[singleton(BuiltIn)]
      def built_ins(resources)
        tools = resources.flat_map { |resource| @catalog.built_ins_of(resource) }
        (@catalog.built_ins & tools).select { |tool| tool.for_readers? || @agent.may_write? }
      end

      private

      # By each tool's index.
      #: (Hash[untyped, untyped]) -> Hash[Integer, untyped]
      def with_suggestions(offers)
        indexed = {} #: Hash[Integer, untyped]
        offers.each { |tool, live| indexed[tool.index] = live ? with_own_suggestions(tool, live) : previews_of(tool) }
        indexed
      end

      #: (Admin::ExposedAction, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]?
      def with_own_suggestions(tool, live)
        suggestions = ParamSuggestions.new(tool, @agent).to_h unless tool.suggestions.empty?
        return live.merge(suggestions:) if suggestions&.any?

        live unless live.empty?
      end

      #: (untyped) -> Hash[Symbol, untyped]?
      def previews_of(tool) = @previews[tool]&.then { |previews| { previews: } }

      #: (Admin::ExposedAction, Admin::Visit) -> String?
      def why_hidden(tool, visit)
        Admin::Gates::ActionAvailability.new(tool, visit,
                                             Admin::UndispatchedController.build(visit, tool.registration)).why_hidden
      end

      # Each listed tool, with what the block makes of its offer.
      #: (?previews: bool) { (Admin::Gates::ActionAvailability) -> untyped } -> Hash[untyped, untyped]
      def offered(previews: false, &describe)
        reachable = @catalog.registrations.select { |registration| @agent.reaches?(registration) }
        reachable.group_by(&:namespace).each_value.with_object({}.compare_by_identity) do |registrations, offers|
          tools, own, previewing = candidates(registrations)
          actions = unless_redirected do
            namespace_visit(registrations).pass do |visit|
              note_previews(visit, previewing) if previews
              offered_inside(visit, tools, Admin::StockAuthorization.within(visit), &describe)
            end
          end
          offers.merge!(built_ins_beside(actions, own).index_with(nil), actions)
        rescue Refusal
          # A namespace that keeps this user out offers nothing.
          next
        end
      end

      # What a token that reaches these resources might be offered: their actions, the built-in tools, and the
      # resources that take a dry run.
      #: (Array[Admin::Registration]) -> [Array[Admin::ExposedAction], Array[untyped], Array[Admin::Registration]]
      def candidates(registrations)
        @catalog.once([Listing, registrations, @agent.may_write?]) do
          records = registrations.select(&:active_record?)
          [registrations.flat_map { |one| @catalog.tools_of(one) }.select { |tool| @agent.may_use?(tool) },
           built_ins(records), records.select(&:previews?)]
        end
      end

      # The resources on which this user may dry-run each built-in tool.
      #: (Admin::Visit, Array[Admin::Registration]) -> void
      def note_previews(visit, registrations)
        registrations.each do |registration|
          @catalog.built_ins_of(registration).each do |tool|
            next unless tool.previews?(registration) && tool.offered?(visit, registration)

            (@previews[tool] ||= []) << registration.name
          end
        rescue ActiveAdmin::AccessDenied
          next
        rescue AppError => e
          AppError.report(e)
        end
      end

      # A page has no built-in tools, but its action's form must still be described.
      #: (Hash[Admin::ExposedAction, untyped], Array[untyped]) -> Array[untyped]
      def built_ins_beside(actions, own)
        own.exclude?(BuiltIns::DescribeForm) && actions.each_key.any?(&:form?) ? [*own, BuiltIns::DescribeForm] : own
      end

      # The built-in tools stay, so that an agent has something to call and can be told where the user must go.
      #: () { () -> Hash[Admin::ExposedAction, untyped] } -> Hash[Admin::ExposedAction, untyped]
      def unless_redirected
        yield
      rescue Refusal::Redirected => e
        @redirected = e
        {}
      end

      # A model reads nothing of a listing but its tools, so this goes into the first one's description.
      #: (String, Refusal::Redirected) -> String
      def with_advice(list, refusal)
        parsed = JSON.parse(list, max_nesting: false)
        first = parsed.fetch("tools").first or return list
        first["description"] += " For now, calls are refused and other tools may be missing. #{refusal.advice}"
        JSON.generate(parsed, max_nesting: false)
      end

      # `controllers` makes what is asked about a resource's tools.
      #: (Admin::Visit, Array[Admin::ExposedAction], untyped) { (untyped) -> untyped }
      #   -> Hash[Admin::ExposedAction, untyped]
      def offered_inside(visit, tools, controllers)
        made = {}.compare_by_identity #: Hash[Admin::Registration, untyped]
        tools.each_with_object({}.compare_by_identity) do |tool, offers|
          controller = made[tool.registration] ||= controllers.call(tool.registration)
          offer = Admin::Gates::ActionAvailability.new(tool, visit, controller)
          offers[tool] = yield offer if offer.listed?
        rescue ActiveAdmin::AccessDenied
          next
        rescue AppError => e
          AppError.report(e)
        end
      end

      #: (Array[Admin::Registration]) -> Admin::NamespaceVisit
      def namespace_visit(registrations) = Admin::NamespaceVisit.new(@agent, registrations, @catalog.routes)
    end
  end
end
