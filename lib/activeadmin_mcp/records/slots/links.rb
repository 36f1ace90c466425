# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # The ids of a collection, such as `tag_ids`.
      class Links < Virtual
        # @rbs @typed: Attribute?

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

        #: () -> String
        def subject = link.name.to_s

        #: (untyped) -> untyped
        def read(record) = expect(record.public_send(name))

        #: (untyped) -> untyped
        def expect(ids) = Array.wrap(ids).compact_blank.map { |id| typed.encode(typed.type.cast(id)) }.compact.uniq.sort

        #: () -> untyped
        def default = []

        private

        #: () -> Attribute
        def typed = @typed ||= Attribute.new(link.klass, link.association_primary_key.to_s)

        #: () -> untyped
        def link = Links.association(@model, name)
      end
    end
  end
end
