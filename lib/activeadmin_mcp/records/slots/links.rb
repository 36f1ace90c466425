# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # The ids of a collection, such as `tag_ids`.
      class Links < Virtual
        # @rbs @key: Attribute?

        #: (untyped, String) -> untyped
        def self.association(model, name)
          return unless name.end_with?("_ids")

          model.reflect_on_all_associations.find { |link| link.collection? && "#{link.name.to_s.singularize}_ids" == name }
        end

        #: (untyped, String) -> bool
        def self.holds?(model, name) = !association(model, name).nil?

        #: () -> bool
        def stored? = true

        #: () -> String
        def subject = Links.association(@model, name).name.to_s

        #: (untyped) -> untyped
        def read(record) = expect(record.public_send(name))

        #: (untyped) -> untyped
        def expect(ids) = Array.wrap(ids).compact_blank.map { |id| typed.encode(typed.type.cast(id)) }.compact.uniq.sort

        #: () -> untyped
        def default = []

        private

        #: () -> Attribute
        def typed
          @key ||= Links.association(@model, name).then { |link| Attribute.new(link.klass, link.association_primary_key.to_s) }
        end
      end
    end
  end
end
