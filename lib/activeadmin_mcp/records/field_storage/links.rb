# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # The ids of a collection, such as `tag_ids`.
      class Links < Virtual
        # @rbs @typed: Attribute?

        DELETING = %i[destroy delete_all destroy_async].freeze

        #: (untyped, String) -> untyped
        def self.association(model, name)
          return unless name.end_with?("_ids")

          stem = name.delete_suffix("_ids")
          model.reflect_on_all_associations.find { |link| link.collection? && link.name.to_s.singularize == stem }
        end

        #: (untyped, String) -> bool
        def self.holds?(model, name) = !association(model, name).nil?

        #: () -> bool
        def stored? = true

        #: () -> bool
        def generated? = @model.instance_method("#{name}=").owner.name.to_s.end_with?("::GeneratedAssociationMethods")

        #: () -> untyped
        def association = Links.association(@model, name)

        # Whether an item that is dropped loses its own row, and not just a join row or its foreign key.
        #: () -> bool
        def deletes?
          association.macro == :has_many && !association.through_reflection? &&
            DELETING.include?(association.options[:dependent])
        end

        #: (untyped) -> untyped
        def read(record) = cast(record.public_send(name))

        #: (untyped, untyped) -> bool
        def match?(stored, ids) = stored == cast(ids)

        #: () -> untyped
        def default = []

        private

        #: (untyped) -> Array[untyped]
        def cast(ids)
          Array.wrap(ids).compact_blank.filter_map { |id| typed.type.cast(id) }.uniq.sort.map { |id| typed.encode(id) }
        end

        #: () -> Attribute
        def typed = @typed ||= Attribute.new(association.klass, association.association_primary_key.to_s)
      end
    end
  end
end
