# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # The finder by which a nested resource finds its parent, which need not be the parent's own.
      class ParentFinder < Finder
        # @rbs @child: Registration

        #: (Registration) -> bool
        def self.declared?(child)
          finder = child.controller.resources_configuration.dig(child.parent.target_name.to_sym, :finder)
          [nil, :find].exclude?(finder&.to_sym) || Controller.of(child).overrides?(:parent)
        end

        #: (Visit, Registration, Registration) -> void
        def initialize(visit, registration, child)
          super(visit, registration)
          @child = child
        end

        #: () -> bool
        def own? = ParentFinder.declared?(@child)

        # A user who may read no parent still meets their ids, in the rows under them.
        #: (untyped) -> bool
        def reach?(record)
          grandparent = UrlIds.new(@registration).parent_id_of(record) if @registration.needs_parent?
          return Finder.new(@visit, @registration, grandparent).reach?(record) if Visibility.may_read?(stand_in, model)

          controller = under(record.to_param, record)
          controller.readable.exists?
        rescue AppError => e
          AppError.expect(e) || false
        end

        private

        #: (String) -> untyped
        def look_up(param) = under(param, nil).parent

        #: (String, untyped) -> untyped
        def under(param, record)
          UndispatchedController.build(@visit, @child, params: { @child.parent.to_param => param }).tap do |controller|
            controller[@child.parent.target_name] = record
          end
        end
      end
    end
  end
end
