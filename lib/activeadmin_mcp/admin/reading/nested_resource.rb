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
        # Reading all parents at once takes their place, so an override counts wherever it is.
        CHAIN_METHODS = %i[association_chain begin_of_association_chain end_of_association_chain evaluate_parent].freeze
        ROW_METHODS = /\A(?:index|parent|\w*collection|\w*chain|apply_\w+|\w*authoriz\w+[?!]?)\z/

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
          @model = registration.model
          @url_ids = UrlIds.new(registration)
        end

        # A parent under which the adapter gives this user a row, or else the first that they can open.
        #: () -> String?
        def sample_parent_id
          return unless @registration.needs_parent?

          opener = PageOpener.new(@context, @registration)
          row = opener.if_offered do
            @context.in_namespace([@registration]) do |visit|
              UndispatchedController.build(visit, @registration).readable(@model.all).take
            end
          end
          (row && @url_ids.parent_id_of(row)) || opener.if_offered do
            OpenParents.new(@context, @registration).first(1).first
          end
        end

        # Whether no code of the resource's own stands between a parent and its rows.
        #: () -> bool
        def uniform?
          plain_children? && plain_finder? && @registration.config.scope_to_method.nil? &&
            !own_row_method?(@registration.controller) && !own_callbacks?("index")
        end

        # What the association gives for a relation of parents, or for all of them.
        #: (?untyped) -> untyped
        def all_children(parents = nil)
          link = children
          all = (@registration.holds?(link.klass) ? link.klass : @model).where.not(link.foreign_key => nil)
          all = all.where(link.foreign_key => parents.select(link.active_record_primary_key)) if parents
          all = all.where(link.type => @registration.parent_model.polymorphic_name) if link.type
          link.scope ? link.scope_for(all) : all
        end

        # Some of those, by their parents.
        #: (Array[untyped]) -> Hash[untyped, untyped]
        def parents_of(records)
          link = children
          key = link.active_record_primary_key
          parents = @registration.parent_model.unscoped.where(key => records.pluck(link.foreign_key)).index_by do |one|
            one[key]
          end
          records.group_by { |record| parents[record[link.foreign_key]] }
        end

        # Whether the resource has callbacks of its own for that page.
        #: (String) -> bool
        def own_callbacks?(action)
          controller = @registration.controller
          (callbacks(controller, action) - callbacks(controller.superclass, action)).any?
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
          @registration.parent_model.try(:reflect_on_association, name)
        end

        #: () -> bool
        def plain_finder?
          finder = @registration.controller.resources_configuration.dig(@registration.parent.target_name, :finder)
          column = finder.to_s[/\Afind_by_(\w+)!?\z/, 1]
          [nil, :find].include?(finder) || @registration.parent_model.column_names.include?(column)
        end

        #: () -> bool
        def plain_children?
          link = children
          return false unless link&.macro == :has_many && !link.through_reflection? && link.scope&.arity.to_i.zero?

          Records::AssociationOrder.new(link).count.nil? && link.foreign_key.is_a?(String) &&
            Records.plain_reader?(@registration.parent_model, link.name.to_s)
        end

        #: (untyped) -> bool
        def own_row_method?(controller)
          additions = controller.ancestors - controller.superclass.ancestors
          names = additions.flat_map { |one| one.instance_methods(false) + one.private_instance_methods(false) }
          own = Controller.of(@registration)
          (names.grep(ROW_METHODS) | CHAIN_METHODS).any? { |name| own.overrides?(name) }
        end

        #: (untyped, String) -> Array[untyped]
        def callbacks(controller, action)
          controller._process_action_callbacks.reject do |callback|
            only = callback.instance_variable_get(:@if).filter_map { |test| test.instance_variable_get(:@actions) }
            callback.kind == :after || only.any? { |actions| actions.exclude?(action) }
          end
        end
      end
    end
  end
end
