# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The parents of a nested resource that this user can open.
      class OpenParents
        # @rbs @context: CallContext
        # @rbs @registration: Registration
        # @rbs @relation: untyped

        # For a policy that must be asked about each.
        MOST_ASKED = 10_000

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
        end

        # Their ids in a URL.
        #: (Integer) -> Array[String]
        def first(count) = relation.order(relation.primary_key).limit(count).map(&:to_param)

        #: () -> untyped
        def relation
          @relation ||= begin
            parent = @context.catalog.registrations.find { |one| one.config.equal?(@registration.parent.target) }
            found = parent && listed(parent) if parent&.active_record?
            found or raise required("this user's #{@registration.parent_name} index does not list them all")
          end
        end

        #: (String) -> Refusal
        def required(reason)
          parent = @registration.parent_name
          Refusal.invalid_arguments(["parent_id is required, since #{reason}: give the #{parent}'s id."])
        end

        private

        #: (Registration) -> untyped
        def listed(parent)
          opener = PageOpener.new(@context, parent)
          opener.if_offered do
            NestedIndex.open(opener, **Index::WHOLE) do |index|
              authorized(index) if index.rows.keyed? && !index.cap
            end
          end
        end

        #: (Index) -> untyped
        def authorized(index)
          model = index.registration.model
          # The nested route finds its parent under the model's default scope.
          all = model.where(model.arel_table[model.primary_key].in(index.rows.keys))
          return all if index.show.every_record?

          records = all.limit(MOST_ASKED + 1).to_a
          raise required("there are more than #{MOST_ASKED} parents to authorize") if records.size > MOST_ASKED

          controller = index.opened.controller
          all.excluding(records.reject { |record| controller.authorized?(:read, controller.apply_decorator(record)) })
        end
      end
    end
  end
end
