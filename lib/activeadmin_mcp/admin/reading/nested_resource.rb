# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A nested resource has an index under each parent and none across them, which is what an
      # association needs.
      class NestedResource
        # @rbs @url_ids: UrlIds
        # @rbs @model: untyped
        # @rbs @context: CallContext
        # @rbs @registration: Registration

        MOST_PARENTS = 100
        ROW_METHODS = /\A(?:index|parent|\w*collection|\w*chain|apply_\w+|\w*authoriz\w+[?!]?)\z/

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
          @model = registration.model
          @url_ids = UrlIds.new(registration)
        end

        # A parent under which the adapter gives this user a row.
        #: () -> String?
        def sample_parent_id
          return unless @registration.needs_parent?

          row = PageOpener.new(@context, @registration).if_offered do
            @context.in_namespace([@registration]) do |visit|
              UndispatchedController.build(visit, @registration).readable(@model.all).take
            end
          end
          row && @url_ids.parent_id_of(row)
        end

        # Whether no code of the resource's own stands between a parent and its rows.
        #: () -> bool
        def uniform?
          controller = @registration.controller
          plain_children? && @registration.config.scope_to_method.nil? && !own_row_method?(controller) &&
            (index_callbacks(controller) - index_callbacks(controller.superclass)).empty?
        end

        # What the parents' association gives, for all of them at once.
        #: () -> untyped
        def all_children
          all = @model.where.not(children.foreign_key => nil)
          children.scope ? children.scope_for(all) : all
        end

        #: (untyped) -> Array[String]
        def parent_ids(records)
          link = @url_ids.parent_association or return []
          parent = @registration.parent_model
          key = link.polymorphic? ? parent.primary_key : link.association_primary_key
          found = parent.unscoped.where(key => records.select(link.foreign_key)).limit(MOST_PARENTS + 1).map(&:to_param)
          return found if found.size <= MOST_PARENTS

          raise Refusal.new(:too_large, "The included #{@registration.name} records have more than #{MOST_PARENTS} " \
                                        "parents. Ask for fewer rows.")
        end

        private

        #: () -> untyped
        def children
          name = @registration.controller.resources_configuration[:self][:collection_name]
          @registration.parent_model.reflect_on_association(name)
        end

        #: () -> bool
        def plain_children?
          link = children
          link&.macro == :has_many && !link.through_reflection? && link.type.nil? && link.scope&.arity.to_i.zero?
        end

        #: (untyped) -> bool
        def own_row_method?(controller)
          additions = controller.ancestors - controller.superclass.ancestors
          names = additions.flat_map { |one| one.instance_methods(false) + one.private_instance_methods(false) }
          own = Controller.of(@registration)
          names.grep(ROW_METHODS).any? { |name| own.overrides?(name) }
        end

        #: (untyped) -> Array[untyped]
        def index_callbacks(controller)
          controller._process_action_callbacks.reject do |callback|
            only = callback.instance_variable_get(:@if).filter_map { |test| test.instance_variable_get(:@actions) }
            callback.kind == :after || only.any? { |actions| actions.exclude?("index") }
          end
        end
      end
    end
  end
end
