# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # A resource's pages as one user gets them, which say how each action is offered.
      class Pages
        # @rbs @agent: Admin::Agent
        # @rbs @drawn: Array[untyped]?
        # @rbs @personal: Array[String]
        # @rbs @registration: Admin::Registration

        # Which buttons a page has depends on its record.
        MOST_RECORDS = 10

        #: (Admin::Agent, Admin::Registration) -> void
        def initialize(agent, registration)
          @agent = agent
          @registration = registration
          @personal = []
        end

        #: (Admin::Action) -> Controls
        def controls(action)
          routes = action.batch? ? [] : action.verbs.flat_map { |verb| action.routes(verb) } #: Array[untyped]
          Controls.new(routes.any? ? drawn.flat_map do |page|
            page.css("a[href], form[action]").to_a
          end : [], routes, @personal)
        end

        # A permission under which the adapter would offer an action, if it refuses the action's own name.
        #: (Admin::Action) -> Symbol?
        def permission_for(action)
          return if @registration.page?

          attempt do |context|
            context.in_namespace([@registration]) do |visit|
              controller = Admin::UndispatchedController.build(visit, @registration)
              names = [nil, *(action.verbs == %w[get] ? %i[read] : %i[update read])]
              names.find { |name| !Admin::Gates::Policy.new(Candidate.new(action, name), controller).refuses_always? }
            end
          end
        end

        # What a Policy asks of a tool.
        class Candidate
          attr_reader :action #: Admin::Action
          attr_reader :authorize #: Symbol?

          #: (Admin::Action, Symbol?) -> void
          def initialize(action, authorize)
            @action = action
            @authorize = authorize
          end

          #: () -> Admin::Registration
          def registration = action.registration

          #: () -> bool
          def finds_records? = action.kind != :collection
        end

        private

        #: () -> Array[untyped]
        def drawn
          @drawn ||= begin
            ids = sample_ids
            forms = form_pages.map { |action| draw(action.name, (ids.first if action.kind == :member)) }
            [draw("index", nil), *ids.map { |id| draw("show", id) }, *forms].compact
          end
        end

        # The GET actions that only render. Any other may do what a probe cannot hold back.
        #: () -> Array[Admin::Action]
        def form_pages
          @registration.actions.select do |action|
            !action.batch? && action.name != "index" && action.verbs == %w[get] &&
              Bytecode.calls_only?(action.body, %i[render])
          end
        end

        #: () -> Array[String]
        def sample_ids
          return [] unless @registration.active_record?

          records = attempt do |context|
            Admin::Reading::Index.whole(opener(context)) do |index|
              index.rows.once.take(MOST_RECORDS)
            end
          end.to_a
          @personal.concat(records.flat_map { |record| record.attributes.values }.grep(String).grep(/.../))
          records.filter_map(&:to_param)
        end

        #: (String, String?) -> untyped
        def draw(action, id)
          attempt do |context|
            opener(context).open(action, id:) do |opened|
              opened.reach do
                id ? opened.controller.resource : (opened.page if action == "index" && !@registration.page?)
              end
              require "nokogiri"
              Nokogiri::HTML5(Admin::Html::ChoiceLimit.apply { opened.draw_action_items + opened.draw_content }.first)
            end
          end
        end

        #: (Admin::CallContext) -> Admin::PageOpener
        def opener(context)
          nesting = Admin::Reading::NestedResource.new(context, @registration)
          parent_id = nesting.sample_parent_id if @registration.active_record?
          Admin::PageOpener.new(context, @registration, parent_id)
        end

        # A suggestion does without a page that is closed or raises.
        #: [T] () { (Admin::CallContext) -> T } -> T?
        def attempt
          @agent.act { yield Admin::CallContext.new(@agent) } if @agent.user
        rescue Refusal
          nil
        end
      end
    end
  end
end
