# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Whether the app's own `create` or `update` saves without its permitted params. That must be known
      # before it runs, so it is read from the methods that it calls.
      class SaveOverride
        # @rbs @controller: Controller
        # @rbs @seen: Set[Symbol]

        THROUGH_PERMITS = %i[invokesuper invokesuperforward create! update! build_resource resource_params
                             permitted_params].freeze

        #: (Controller) -> void
        def initialize(controller)
          @controller = controller
          @seen = Set.new
        end

        #: () -> bool
        def present? = @controller.overrides?(@controller.action_name)

        #: () -> bool
        def bypasses_permits? = present? && !reaches_permits?(@controller.action_name.to_sym)

        private

        #: (Symbol) -> bool
        def reaches_permits?(name)
          return true if THROUGH_PERMITS.include?(name) || name.to_s == @controller.resource_params_method_name
          return false unless @seen.add?(name) && own?(name)

          Bytecode.calls(@controller.method_of(name)).any? { |called| reaches_permits?(called) }
        end

        #: (Symbol) -> bool
        def own?(name)
          @controller.overrides?(name) &&
            ActionController::Base.ancestors.exclude?(@controller.method_of(name).owner)
        end
      end
    end
  end
end
