# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Adding one of ActiveAdmin's comments to a resource's record.
      class Commenting
        # @rbs @registration: Registration

        #: (Registration) -> void
        def initialize(registration)
          @registration = registration
        end

        # The namespace's own resource for comments.
        #: () -> Registration?
        def comments
          Catalog.current.registrations_of(ActiveAdmin::Comment).find { |one| one.namespace.equal?(@registration.namespace) }
        end

        # Why no user may.
        #: () -> String?
        def obstacle
          return "comments are off" unless @registration.config.comments? && comments
          return "it has no show page" unless @registration.config.defined_actions.include?(:show)

          @registration.obstacle_to("add_comment")
        end

        # As the show page decides whether to draw the box.
        #: (Controller) -> bool
        def offered?(controller)
          obstacle.nil? && %i[read new create].all? { |action| controller.authorized?(action, ActiveAdmin::Comment) }
        end
      end
    end
  end
end
