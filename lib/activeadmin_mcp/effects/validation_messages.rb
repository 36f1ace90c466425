# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # A record's errors in words. Without autosave, Active Record says only that an association "is invalid",
    # while the form shows each child's own reason beside its input.
    module ValidationMessages
      #: (untyped, ?Array[untyped]) -> Array[String]
      def self.of(record, owners = [])
        return [] if owners.any? { |owner| owner.equal?(record) }

        reasons = record.errors.flat_map { |error| of_children(error, [*owners, record]) }
        (record.errors.full_messages + reasons).uniq
      end

      #: (untyped, Array[untyped]) -> Array[String]
      def self.of_children(error, owners)
        error = error.inner_error while error.respond_to?(:inner_error)
        parent = error.try(:base)
        link = parent.class.try(:reflect_on_association, error.attribute) if parent
        return [] unless link && error.type == :invalid

        Array.wrap(parent.association(link.name).target).each.with_index(1).flat_map do |child, number|
          name = [parent.class.human_attribute_name(link.name), *(number if link.collection?)].join(" ")
          of(child, owners).map { |message| "#{name}: #{message}" }
        end
      end

      private_class_method :of_children
    end
  end
end
