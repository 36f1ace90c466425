# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Asks the authorization adapter about an action, by the action's own name or its `authorize:`.
      class Policy
        # @rbs @controller: untyped
        # @rbs @registration: Registration
        # @rbs @tool: ExposedAction

        attr_reader :permission #: Symbol

        # `tool` is an ExposedAction, or one that might be. A StockAuthorization may stand for the `controller`.
        #: (untyped, Controller | StockAuthorization) -> void
        def initialize(tool, controller)
          @tool = tool
          @controller = controller
          @registration = tool.registration
          @permission = tool.authorize || own_permission
        end

        #: (untyped) -> bool
        def allows?(subject) = @controller.authorized?(@permission, subject)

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

          blanks.none? { |one| may_pass?(one) } &&
            BlankRecord.named_in_rules(@controller, @registration.model).none? { |one| allows?(one) }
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
        def own_permission = @controller.action_to_permission(@tool.action.name)

        # ActiveAdmin asks about each page action by its own name, unless the app has changed that callback.
        #: () -> bool
        def page_refuses?
          return false unless @registration.page? && !@controller.own_access_check?

          check = @controller.instance._process_action_callbacks.find do |callback|
            callback.filter == :authorize_access!
          end
          return false unless check && %i[@if @unless].all? { |tests| check.instance_variable_get(tests).empty? }

          !@controller.authorized?(own_permission, general_subject)
        end

        # A subclass that the adapter cannot be asked about, such as one without a Pundit policy, would never pass.
        #: (BlankRecordShortcut) -> bool
        def may_pass?(one)
          one.may_pass? { |blank| allows?(@tool.action.batch? ? blank : @controller.apply_decorator(blank)) }
        rescue AppError
          one.model == @registration.model ? raise : false
        end

        #: () -> Array[BlankRecordShortcut]
        def blanks = @controller.blanks ||= BlankRecordShortcut.all_of(@registration.model)
      end
    end
  end
end
