# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Asks the authorization adapter about an action, by the action's own name or its `authorize:`.
      class Policy
        # @rbs @controller: untyped
        # @rbs @permission: Symbol
        # @rbs @registration: Registration
        # @rbs @tool: Tools::Action

        #: (Tools::Action, untyped) -> void
        def initialize(tool, controller)
          @tool = tool
          @controller = controller
          @registration = tool.registration
          @permission = tool.authorize || own_permission
        end

        #: (untyped) -> bool
        def allows?(subject) = @controller.send(:authorized?, @permission, subject) ? true : false

        # What the adapter is asked about when no record is looked up.
        #: () -> untyped
        def general_subject = @registration.page? ? @registration.config : @registration.model

        #: (?Array[String]) -> Refusal
        def refusal(details = [])
          Refusal.new(:not_authorized, "This user lacks the permission :#{@permission} for this " \
                                       "#{@registration.label}. Nothing was run.", details)
        end

        # Whether no record at all would be allowed. Asking about the class would not tell: Pundit puts
        # a blank record in its place, and other adapters often fall through to "yes".
        #: () -> bool
        def refuses_always?
          return !allows?(general_subject) || page_refuses? unless @tool.finds_records?
          return false unless @registration.active_record?

          blanks.none? { |one| may_pass?(one) }
        end

        # For the developer, since a caller is told only that the tool is unknown.
        #: () -> String
        def why_hidden
          refused = "The adapter refuses :#{page_refuses? ? own_permission : @permission}, so #{@tool.name} is hidden."
          return "#{refused} A browser is refused too, whatever authorize: names." if page_refuses?

          "#{refused} If the browser runs it under another permission, name that in its mcp: options, as in " \
            "authorize: :#{@permission == :update ? :read : :update}."
        end

        private

        #: () -> Symbol
        def own_permission = @controller.send(:action_to_permission, @tool.action.name)

        # ActiveAdmin asks about each page action by its own name, unless the app has changed that callback.
        #: () -> bool
        def page_refuses?
          return false unless @registration.page? && !Admin.overridden?(@controller, :authorize_access!)

          check = @controller._process_action_callbacks.find { |callback| callback.filter == :authorize_access! }
          return false unless check && %i[@if @unless].all? { |tests| check.instance_variable_get(tests).empty? }

          !@controller.send(:authorized?, own_permission, general_subject)
        end

        # A subclass that the adapter cannot be asked about, such as one without a Pundit policy, would never pass.
        #: (Shell) -> bool
        def may_pass?(one)
          one.may_pass? { |blank| allows?(@tool.action.batch? ? blank : @controller.send(:apply_decorator, blank)) }
        rescue Fault
          one.model == @registration.model ? raise : false
        end

        # Kept on the controller, which is asked about each of its resource's tools.
        #: () -> Array[Shell]
        def blanks
          @controller.instance_variable_get(:@_mcp_blanks) || begin
            models = [@registration.model, *@registration.model.descendants].reject(&:abstract_class?)
            @controller.instance_variable_set(:@_mcp_blanks, models.map { |model| Shell.new(model) })
          end
        end
      end
    end
  end
end
