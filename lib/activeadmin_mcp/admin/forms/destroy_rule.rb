# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The rule for deleting the rows of an association through a form. It is a destroy of each row, so it needs
      # that row's resource to allow one, or else the resource that the row belongs to.
      class DestroyRule
        # @rbs @rules: Rules

        # `rules` are those of the rows' own model.
        #: (Rules) -> void
        def initialize(rules)
          @rules = rules
        end

        # Why none may be deleted.
        #: () -> String?
        def lock
          return if @rules.model.nil? || join_rows?
          return own_lock if @rules.owners.any? || Registration::NEVER_EXPOSED.match?(@rules.model.name)
          return if parents.any? { |parent| parent.destroys_children?(path) }

          "would delete a record. `mcp destroy: %i[#{path.last}]` on #{parents.fetch(0).name} allows that."
        end

        #: () -> Array[String?]
        def confirms
          resources = join_rows? ? [] : @rules.owners.presence || parents #: Array[Registration]
          resources.map { |resource| resource.confirm_of("destroy") }
        end

        # Raises unless the adapter lets this user destroy each of them.
        #: (Visit, Array[untyped]) -> void
        def authorize(visit, records)
          controllers = open_resources.index_with do |resource|
            UndispatchedController.build(visit, resource, action: "destroy")
          end
          refused = controllers.any? && records.any? do |record|
            controllers.none? do |resource, controller|
              decorated = controller.apply_decorator(record)
              Gates::Operation.new(resource, "destroy").offered?(controller, decorated)
            end
          end
          return unless refused

          raise Refusal.new(:not_authorized, "This would delete a #{controllers.keys.fetch(0).label}, and this user " \
                                             "lacks the permission :destroy for it. Nothing was run.")
        end

        # Why these may not be deleted in the middle of a save, when it is too late to ask for an approval.
        #: (Visit, Array[untyped]) -> String?
        def problem_with(visit, records)
          lock&.then { |reason| return reason }
          authorize(visit, records)
          return unless confirms.any? || Gates::Cascade.confirms(records).any?

          "would delete records that need an approval. Delete them with destroy first."
        end

        private

        #: () -> Array[Registration]
        def open_resources
          @rules.owners.select { |owner| @rules.context.agent.reaches?(owner) && owner.obstacle_to("destroy").nil? }
        end

        #: () -> String?
        def own_lock
          return if open_resources.any?

          owner = @rules.owners.find { |one| @rules.context.agent.reaches?(one) }
          cure = owner && " #{owner.name}: #{owner.obstacle_to("destroy")}."
          "would destroy records of a resource that is not open to that here.#{cure || " The token must reach it."}"
        end

        # The rules from the nearest registered model down to the rows' parent.
        #: (?Rules) -> Array[Rules]
        def ancestry(rules = @rules)
          parent = rules.parent or return []
          parent.owners.any? ? [parent] : [*ancestry(parent), parent]
        end

        #: () -> Array[Registration]
        def parents = ancestry.fetch(0).owners.select { |owner| @rules.context.agent.reaches?(owner) }

        #: () -> Array[String]
        def path = @rules.path.drop(ancestry.fetch(0).path.size)

        # An unregistered model that holds nothing but the two keys of a `has_many through:`.
        #: () -> boolish
        def join_rows?
          model = @rules.model
          return false if model.nil? || @rules.owners.any?

          keys = model.reflect_on_all_associations(:belongs_to).flat_map { |one| [*one.foreign_key, *one.foreign_type] }
          others = model.column_names - keys.map(&:to_s) - [*model.primary_key, "created_at", "updated_at"]
          links = @rules.parent&.model&.reflect_on_all_associations.to_a
          others.empty? && links.any? { |link| link.options[:through].to_s == @rules.path.last }
        end
      end
    end
  end
end
