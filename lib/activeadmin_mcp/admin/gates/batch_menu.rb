# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # What the index page shows of a batch action. In the browser `:if` only hides a menu entry.
      class BatchMenu
        # @rbs @action: Action
        # @rbs @controller: Controller

        #: (Action, Controller) -> void
        def initialize(action, controller)
          @action = action
          @controller = controller
        end

        # These procs are written for the index page, and may read its `@volunteers`.
        #: () -> void
        def prepare
          @controller.collection if @action.condition || @action.live_form?
        end

        #: () -> bool
        def shown? = !@action.condition || holds?(@action.condition)

        #: () -> Hash[Symbol, untyped]
        def live
          tabs = @action.registration.tabs.select { |tab| tab_shown?(tab) }.map(&:id)
          return { tabs: } unless @action.live_form?

          { tabs:, form: }
        end

        # ActiveAdmin 3's `form:`, as the page hands it to its script.
        #: () -> Hash[String, untyped]
        def form = (MethodOrProcHelper.render_in_context(@controller.instance, @action.form) || {}).as_json

        private

        #: (untyped) -> bool
        def holds?(condition) = view.then { |page| page.call_method_or_proc_on(page, condition) } ? true : false

        #: (untyped) -> boolish
        def tab_shown?(tab) = view.call_method_or_exec_proc(tab.display_if_block)

        # A new one each time, because a view copies the controller's variables as it is built.
        #: () -> untyped
        def view = @controller.view_context
      end
    end
  end
end
