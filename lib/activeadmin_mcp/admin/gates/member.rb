# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # A member action's record, found by the controller's own scope and finder.
      class Member < Gate
        private

        #: () -> Array[untyped]
        def find_records
          [Lookup.record(@controller, @controls["id"])]
        rescue ActiveAdmin::AccessDenied
          raise policy.refusal
        end

        # `resource` checks nothing if a before_action has already set the record.
        #: (Array[untyped]) -> void
        def authorize(records)
          raise policy.refusal unless policy.allows?(records.first)
        end

        #: (Array[untyped]) -> untyped
        def permission_subject(records) = Admin.undecorate(records.first)
      end
    end
  end
end
