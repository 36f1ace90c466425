# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Decides which of a resource's associations this user may follow. Each costs a visit to the
      # resource at its far end, so one is looked into only when it is asked about.
      class Associations
        # @rbs @owner: ReadableAttributes
        # @rbs @context: CallContext
        # @rbs @registration: Registration
        # @rbs @verdicts: Hash[String, (Association | String)?]

        #: (CallContext, ReadableAttributes) -> void
        def initialize(context, owner)
          @context = context
          @owner = owner
          @registration = owner.registration
          @verdicts = {}
        end

        # Every association of the model, whether or not this user may know of it.
        #: () -> Array[String]
        def names = @registration.model.reflect_on_all_associations.map { |link| link.name.to_s } - @registration.hide

        #: (Array[String]) -> Array[untyped]
        def usable(names) = names.map { |name| verdict(name) }.grep(Association)

        # Why not, where that gives nothing away.
        #: (Array[String]) -> Hash[String, untyped]
        def reasons(names) = names.to_h { |name| [name, verdict(name)] }.select { |_, verdict| verdict.is_a?(String) }

        private

        #: (String) -> (Association | String)?
        def verdict(name)
          # For a has_and_belongs_to_many, this is the has_many through that Active Record really uses.
          @verdicts.fetch(name) { @verdicts[name] = judge(@registration.model._reflect_on_association(name)) }
        end

        #: (untyped) -> (Association | String)?
        def judge(link)
          return polymorphic(link) if link.polymorphic?

          sources = readable_sources(link.klass)
          return if sources.empty? || link.chain.any? { |step| secret_key?(step) }

          if sources.size > 1
            names = sources.map { |one| one.registration.name }
            return "its model is registered more than once, as #{names.join(" and ")}"
          end

          obstacle(link, sources.fetch(0)) || build(link, sources.fetch(0))
        rescue Refusal
          raise
        rescue AppError => e
          # The model declares an association that cannot be resolved or joined.
          AppError.report(e)
        end

        #: (untyped) -> String?
        def polymorphic(link)
          return unless @owner.names.include?(link.foreign_key)

          "it is polymorphic. Read #{link.foreign_type} and #{link.foreign_key}"
        end

        #: (untyped, AssociationTarget) -> String?
        def obstacle(link, source)
          return "it cannot be joined in SQL. Query #{source.registration.name} instead" unless joinable?(link)

          link.through_reflection? ? closed_step(link) : unshown_link(link, source)
        end

        #: (untyped) -> String?
        def closed_step(link)
          found = SqlCheck.new(@context.rule(@registration), @context.agent).of_association(@registration.model, link)
          "#{found.column} is not in #{found.model.name}'s `mcp only:`" if found
        end

        #: (untyped) -> bool
        def joinable?(link)
          models = [@registration.model, link.klass]
          models.map(&:primary_key).all?(String) && @owner.keyed? && models.map(&:connection_pool).uniq.one? &&
            Records::AssociationQuery.possible?(link)
        end

        #: (untyped, AssociationTarget) -> Association?
        def build(link, source)
          stages = link.chain.drop(1).map(&:klass).map do |model|
            next if @context.catalog.registrations_of(model).empty?

            found = readable_sources(model)
            (found.one? && found.fetch(0).rows) or return nil
          end
          Association.new(link, Records::AssociationQuery.new(@registration.model, link, stages), source)
        end

        # Those of the model itself before those of an STI ancestor, and this namespace's before another's.
        #: (untyped) -> Array[AssociationTarget]
        def readable_sources(model)
          exposed = @context.catalog.registrations_of(model).select { |one| @context.agent.reaches?(one) }
          nearest = exposed.group_by(&:model).values.first.to_a
          nearby = nearest.select { |one| one.namespace.equal?(@registration.namespace) }.presence || nearest
          nearby.map { |one| AssociationTarget.of(@context, one) }.select(&:readable)
        end

        #: (untyped) -> bool
        def secret_key?(step)
          direct = step.through_reflection? ? step.source_reflection : step
          holder = direct.belongs_to? ? direct.active_record : direct.klass
          holder = @registration.model if direct.belongs_to? && @registration.model <= holder
          @context.rule(@registration).secret(holder).include?(direct.foreign_key.to_s)
        end

        # Following an association tells its foreign key, which is an attribute like any other.
        #: (untyped, AssociationTarget) -> String?
        def unshown_link(link, source)
          holder, other = link.belongs_to? ? [@owner, source.readable] : [source.readable, @owner] #: [untyped, untyped]
          key = link.foreign_key.to_s
          return if holder.names.include?(key) || nested_by?(holder.registration, link)
          return "#{key} is not in #{holder.registration.name}'s `mcp only:`" if holder.registration.only&.exclude?(key)
          return if [holder, other].any? { |side| filters_by?(side.registration, link) }

          "the admin's pages do not show which records it links"
        end

        #: (Registration, untyped) -> bool
        def nested_by?(holder, link)
          !holder.parent.nil? && UrlIds.new(holder).parent_association&.foreign_key == link.foreign_key
        end

        #: (Registration, untyped) -> bool
        def filters_by?(registration, link)
          registration.model.reflect_on_all_associations.any? do |own|
            !own.through_reflection? && !own.polymorphic? && own.foreign_key == link.foreign_key &&
              table_with_key(own) == table_with_key(link) && DeclaredFilters.on_association?(registration, own)
          end
        end

        #: (untyped) -> String
        def table_with_key(link) = (link.belongs_to? ? link.active_record : link.klass).table_name
      end
    end
  end
end
