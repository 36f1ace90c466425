# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # The indexes on which to look for some records. A nested resource whose index differs by parent would otherwise
      # be opened under every parent, at each write. A parent is only an address: its page still decides.
      class ParentIndexes
        # @rbs @context: CallContext
        # @rbs @registration: Registration

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
        end

        #: (Array[String]) -> Array[PageOpener]
        def openers(keys)
          ids = by_parent? ? parent_ids(keys) : [nil]
          ids.map { |id| PageOpener.new(@context, @registration, id) }
        end

        private

        #: () -> bool
        def by_parent?
          @registration.needs_parent? && links.any? && !Reading::NestedResource.new(@context, @registration).uniform?
        end

        # A log's rows, which belong to records of any kind, name their parent only polymorphically.
        #: () -> Array[untyped]
        def links
          named = UrlIds.new(@registration).parent_association
          roles = @registration.parent_model.try(:reflect_on_all_associations).to_a.map { |link| link.options[:as] }
          @registration.model.reflect_on_all_associations(:belongs_to).select do |link|
            named ? link == named : link.polymorphic? && roles.include?(link.name)
          end
        end

        #: (Array[String]) -> Array[String]
        def parent_ids(keys)
          rows = Ids::Key.among(@registration.model.unscoped, keys)
          links.flat_map { |link| parents(link, rows) }.filter_map(&:to_param).uniq
        end

        #: (untyped, untyped) -> Array[untyped]
        def parents(link, rows)
          model = @registration.parent_model
          rows = rows.where(link.foreign_type => model.polymorphic_name) if link.polymorphic?
          model.unscoped.where(link.association_primary_key(model) => rows.pluck(*link.foreign_key))
               .first(Reading::NestedResource::MOST_PARENTS)
        end
      end
    end
  end
end
