# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Whether one tool is listed for one user, and what it then offers. There is no record, tab or
      # parent yet, so a proc that asks for any of them is left to decide at the call.
      class ActionAvailability
        # @rbs @action: Action
        # @rbs @controller: untyped
        # @rbs @tool: ExposedAction
        # @rbs @visit: Visit

        NOTHING_LIVE = {}.freeze #: Hash[Symbol, untyped]

        # `controller` is a stand-in for the tool's resource. All but `accepts?` can do with its authorization.
        #: (ExposedAction, Visit, Controller | StockAuthorization) -> void
        def initialize(tool, visit, controller)
          @tool = tool
          @visit = visit
          @controller = controller
          @action = tool.action
        end

        #: () -> bool
        def listed? = !hidden_by_adapter? && on_some_menu? && may_be_permitted?

        #: () -> bool
        def hidden_by_adapter? = Policy.new(@tool, @controller).refuses_always?

        # Why the adapter hides it, for the developer.
        #: () -> String?
        def why_hidden = (Policy.new(@tool, @controller).why_hidden if hidden_by_adapter?)

        # Whether the adapter and `permission:` would let it run on this record.
        #: (untyped) -> bool
        def accepts?(record)
          return false unless @action.batch? || @action.kind == :member

          subject = @action.batch? ? record : @controller.resource
          permission = @tool.permission
          given = @action.batch? ? [record.id.to_s] : record
          Policy.new(@tool, @controller).allows?(subject) &&
            (!permission&.takes_argument? || permission.grants?(@controller, given))
        end

        # The parts of its arguments that depend on the user.
        #: () -> Hash[Symbol, untyped]
        def live = @tool.live? ? live_menu : NOTHING_LIVE

        private

        #: () -> bool
        def on_some_menu?
          return true unless @action.condition

          [nil, *@action.registration.tabs.map(&:id)].any? { |tab| menu_verdict(tab, &:shown?) }
        end

        #: () -> bool
        def may_be_permitted?
          permission = @tool.permission
          return true if permission.nil? || permission.takes_argument?

          watched(stand_in(nil)) { |controller| permission.grants?(controller) } ? true : false
        end

        # A form that fails for want of a parent or a tab is found out at the call.
        #: () -> Hash[Symbol, untyped]
        def live_menu
          verdict = menu_verdict(nil, &:live)
          verdict.is_a?(Hash) ? verdict : {}
        end

        #: (String?) { (BatchMenu) -> untyped } -> untyped
        def menu_verdict(tab)
          controller = stand_in(tab)
          menu = BatchMenu.new(@action, controller)
          menu.prepare unless @action.registration.needs_parent?
          # Without a parent there is no telling what a nested resource's procs would have read.
          watched(controller, undecided: @action.registration.needs_parent?) { yield menu } ||
            reads_parent?(controller) { yield menu }
        end

        #: (Controller) { () -> untyped } -> bool
        def reads_parent?(controller)
          parent = @action.registration.parent or return false
          parent_model = parent.target.try(:resource_class) or return false
          BlankRecord.new(parent_model).may_pass? do |blank|
            controller[parent.target_name] = blank
            yield
          end
        end

        # The block's value, or else :undecided if it read the params, which name the record, tab and parent.
        #: (Controller, ?undecided: bool) { (untyped) -> untyped } -> untyped
        def watched(controller, undecided: false)
          read_params = false #: bool
          controller.watch_params { read_params = true }
          yield(controller) || (read_params && :undecided)
        rescue AppError
          read_params || undecided ? :undecided : raise
        end

        #: (String?) -> untyped
        def stand_in(tab) = UndispatchedController.build(@visit, @action.registration, params: { scope: tab }.compact)
      end
    end
  end
end
