# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # What a record's nested children hold, with their own children and links, for telling whether any has changed.
    module ChildDigests
      # An association that leads back would never end.
      DEEPEST = 3

      # By each child's id.
      #: (untyped, String, ?Integer) -> Hash[String, untyped]
      def self.of(record, name, depth = DEEPEST)
        Array.wrap(record.public_send(name)).select(&:persisted?).to_h do |child|
          child.strict_loading!(false)
          nested = depth > 1 ? child.nested_attributes_options.keys : [] #: Array[Symbol]
          deeper = nested.map { |inner| of(child, inner.to_s, depth - 1).sort }
          [child.id.to_s, [Stored.digest(child), links(child), deeper]]
        end
      end

      # Whether the rows of one of a child's associations are among what is compared.
      #: (untyped, untyped) -> bool
      def self.covers?(child, link)
        through = child.class.reflect_on_all_associations.select { |one| one.through_reflection? && joined?(one) }
        child.nested_attributes_options.key?(link.name) || link.macro == :has_and_belongs_to_many ||
          through.any? { |one| one.through_reflection.name == link.name }
      end

      #: (untyped) -> Array[untyped]
      def self.links(child)
        joined = child.class.reflect_on_all_associations.select { |link| joined?(link) }
        joined.map { |link| child.association(link.name).ids_reader.map(&:to_s).sort }
      end

      # Whether a form could write it, by adding and removing join rows.
      #: (untyped) -> boolish
      def self.joined?(link)
        return link.macro == :has_and_belongs_to_many unless link.through_reflection?

        link.through_reflection.collection? && !link.nested? && link.source_reflection&.belongs_to?
      end

      private_class_method :links, :joined?
    end
  end
end
