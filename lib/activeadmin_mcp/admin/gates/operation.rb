# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # One of a resource's "create", "update" and "destroy": whether it is there, and whether this user may use it.
      class Operation
        # @rbs @name: String
        # @rbs @registration: Registration

        VERBS = { "create" => "post", "update" => "patch", "destroy" => "delete" }.freeze
        FORMS = { "create" => "new", "update" => "edit" }.freeze
        PERMITTING = %i[permitted_params resource_params build_resource_params].freeze

        #: (Registration, String) -> void
        def initialize(registration, name)
          @registration = registration
          @name = name
        end

        # Why no user may use it.
        #: () -> String?
        def obstacle
          return "it has no #{@name} action" if all_routes.empty?

          @registration.obstacle_to(@name) || ("it permits no attributes" if FORMS.key?(@name) && !permits_some?)
        end

        #: () -> Array[untyped]
        def all_routes = Catalog.current.routes.to(@registration.controller, @name, VERBS.fetch(@name))

        #: (Hash[Symbol, String]) -> Array[untyped]
        def routes(ids) = @registration.routes_among(all_routes, nested: ids.key?(@registration.parent&.to_param))

        # A new record is authorized by ActiveAdmin once its attributes are assigned, so here a blank one stands in.
        #: (Controller, untyped) -> void
        def authorize(controller, record)
          return if allows?(controller, @name, record)

          raise ActiveAdmin::AccessDenied.new(nil, controller.action_to_permission(@name), record)
        end

        # Whether this user could use it, on `record` or else on some record, if it has no obstacle.
        #: (Controller, ?untyped) -> bool
        def offered?(controller, record = nil)
          form = FORMS[@name] if @registration.config.defined_actions.include?(FORMS[@name]&.to_sym)
          [@name, *form].all? { |action| allows?(controller, action, record) }
        rescue AppError => e
          AppError.report(e)
          false
        end

        private

        #: (Controller, String, untyped) -> bool
        def allows?(controller, action, record)
          ask = ->(subject) { controller.authorized?(controller.action_to_permission(action), subject) }
          return ask.call(record) if record

          model = @registration.model
          BlankRecord.new(model).may_pass?(&ask) || BlankRecord.named_in_rules(controller, model).any?(&ask)
        end

        #: () -> bool
        def permits_some?
          controller = Controller.of(@registration)
          return true if controller.instance.respond_to?(controller.resource_params_method_name, true)

          controller.overrides?(@name) ||
            PERMITTING.any? { |name| controller.method_of(name).owner != InheritedResources::BaseHelpers }
        end
      end
    end
  end
end
