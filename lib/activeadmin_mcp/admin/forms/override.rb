# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Whether the app's own `create` or `update` saves without its permitted params. That must be known
      # before it runs, so it is read from the methods that it calls.
      class Override
        # @rbs @controller: untyped
        # @rbs @seen: Set[Symbol]

        THROUGH_PERMITS = %i[invokesuper invokesuperforward create! update! build_resource resource_params
                             permitted_params].freeze
        # Ruby's VM_CALL_FCALL.
        WITHOUT_RECEIVER = 4

        #: (untyped) -> void
        def initialize(controller)
          @controller = controller
          @seen = Set.new
        end

        #: () -> bool
        def present? = Admin.overridden?(@controller, @controller.action_name)

        #: () -> bool
        def bypasses_permits? = present? && !reaches_permits?(@controller.action_name.to_sym)

        private

        #: (Symbol) -> bool
        def reaches_permits?(name)
          return true if THROUGH_PERMITS.include?(name) || name.to_s == @controller.send(:resource_params_method_name)
          return false unless @seen.add?(name) && own?(name)

          code = RubyVM::InstructionSequence.of(Admin.method_of(@controller, name)) or return false
          calls_in(code.to_a.flatten).any? { |called| reaches_permits?(called) }
        end

        # A `super` has no name of its own, and `record.update!` is not the controller's.
        #: (Array[untyped]) -> Array[Symbol]
        def calls_in(instructions)
          instructions.grep(/\Ainvokesuper/).grep(Symbol) +
            instructions.grep(Hash).filter_map { |call| call[:mid] if call[:flag].to_i.anybits?(WITHOUT_RECEIVER) }
        end

        #: (Symbol) -> bool
        def own?(name)
          @controller.respond_to?(name, true) && Admin.overridden?(@controller, name) &&
            ActionController::Base.ancestors.exclude?(Admin.method_of(@controller, name).owner)
        end
      end
    end
  end
end
