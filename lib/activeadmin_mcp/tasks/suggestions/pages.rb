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

        # A page's links to itself, such as a language menu's, are not named for it.
        #: (Admin::Action) -> Controls
        def controls(action)
          pages = drawn.reject { |name, _| action.verbs == %w[get] && name == action.name } unless action.batch?
          controls_on(pages.to_a.map(&:last), action)
        end

        # The `form:` under which an action's tool would have inputs to fill in, if there is one.
        #: (Admin::Action, Trial, Hash[Symbol, untyped]) -> (bool | Symbol | nil)
        def form_for(action, trial, options)
          names = action.batch? ? [("index" if action.partial)].compact : pages_with_form(action)
          usual = trial.tool(options.merge(form: true))&.form_page
          names.partition { |name| name == usual }.flatten.map { |name| name == usual || name.to_sym }.find do |form|
            tool = trial.tool(options.merge(form:))
            tool && attempt { |context| Tools::ActionFormOpener.new(context, tool).open({}) { |found| inputs?(found) } }
          end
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

        #: (Array[untyped], Admin::Action) -> Controls
        def controls_on(pages, action)
          nodes = pages.flat_map { |page| page.css("a[href], form[action]").to_a }
          Controls.new(nodes, action.verbs.flat_map { |verb| action.routes(verb) }, @personal)
        end

        # A form on the action's own page need not have an address.
        #: (Admin::Action) -> Array[String]
        def pages_with_form(action)
          drawn.select { |name, page| name == action.name || controls_on([page], action).form? }.map(&:first).uniq
        end

        #: (Admin::Forms::Form) -> bool
        def inputs?(form) = (form.fields + form.groups).any? { |part| !part.lock }

        # Each page's action, with its HTML.
        #: () -> Array[untyped]
        def drawn
          @drawn ||= begin
            ids = sample_ids
            own = FormPages.of(@registration).flat_map do |action|
              [action.name].product(action.kind == :member ? ids.first(1) : [nil])
            end
            wanted = [["index", nil], *["show"].product(ids), *own] #: Array[untyped]
            wanted.map { |name, id| [name, draw(name, id)] }.select(&:last)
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
              require "nokogiri"
              Nokogiri::HTML5(Admin::Html::ChoiceLimit.apply { content(opened, id) }.first)
            end
          end
        end

        #: (Admin::OpenPage, String?) -> String
        def content(opened, id)
          return opened.draw_whole unless %w[index show].include?(opened.controller.action_name)

          opened.reach { id ? opened.controller.resource : (opened.page unless @registration.page?) }
          opened.draw_action_items + opened.draw_content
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
