# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The ids in a visit's URL, worked out from the ones that the agent gave. It looks outside the
    # user's scope, so what it finds is only ever an address: the visit's gates still decide.
    class UrlIds
      # @rbs @model: untyped
      # @rbs @parent: untyped
      # @rbs @registration: Registration

      #: (Registration) -> void
      def initialize(registration)
        @registration = registration
        @model = registration.model
        @parent = registration.parent
      end

      # As plain strings, since the app gets them.
      #: (Hash[String, untyped]) -> Hash[Symbol, String]
      def ids(controls) = by_param(controls).transform_values(&:to_s)

      # Yields those ids, and once more with others in their place if the app's finder did not know them.
      #: [T] (Hash[String, untyped]) { (Hash[Symbol, String]) -> T } -> T
      def try_each(controls)
        yield ids(controls)
      rescue NotFound::InUrl
        spares = by_param(controls).transform_values { |id| id.try(:spare) }.compact
        spares.empty? ? raise : yield(ids(controls).merge(spares))
      end

      # The parent of the record that `id` or `ids` names. The block gives the refusal for no such record.
      #: (Hash[String, untyped]) { () -> Refusal } -> String
      def parent_id_for(controls)
        raise NotFound.unknown_parent unless parent_association

        id = controls["id"]
        return id.parent_id if id.try(:parent_id)

        record = id ? by_id(id) : by_primary_key(controls["ids"].grep(String))
        (record && parent_id_of(record)) or raise yield
      end

      # The parents of the records that an id could mean.
      #: (Ids::Spelling) -> Array[String]
      def possible_parent_ids(spelling)
        value = spelling.value
        keyed = by_primary_key([value])
        others = [] #: Array[untyped]
        others = [*by_finder(value), *(keyed && Ids::Finder.twins(@model.unscoped, keyed, value))] if spelling.bare?
        [*others, *keyed].filter_map { |record| parent_id_of(record) }
      end

      #: (untyped) -> String?
      def parent_id_of(record) = parent_of(record)&.to_param

      #: (untyped) -> untyped
      def parent_of(record)
        return unless parent_association

        parent = parent_model.unscoped { record.public_send(parent_association.name) }
        parent if parent.is_a?(parent_model)
      end

      # In one statement, so that `parent_of` makes none.
      #: (Array[untyped]) -> void
      def load_parents(records)
        link = parent_association or return
        keyed = records.select { |record| Array(link.foreign_key).all? { |key| record.has_attribute?(key) } }
        parent_model.unscoped { ActiveRecord::Associations::Preloader.new(records: keyed, associations: link.name).call }
      end

      # The parent in a request's URL, where no record of the resource can say which is its own.
      #: (Controller) -> String?
      def unreadable_parent_id(controller)
        controller.params[@parent.to_param] if @registration.needs_parent? && !parent_association
      end

      #: () -> untyped
      def parent_association
        return unless @registration.active_record?

        @model.reflect_on_association(@parent.target_name) ||
          @model.reflect_on_all_associations(:belongs_to).find { |link| link.foreign_key == @parent.to_param.to_s }
      end

      private

      #: () -> untyped
      def parent_model = parent_association.polymorphic? ? @parent.target.resource_class : parent_association.klass

      #: (Hash[String, untyped]) -> Hash[Symbol, untyped]
      def by_param(controls) = { id: controls["id"], @parent&.to_param => controls["parent_id"] }.compact

      # A slug may be unique only within its parent, so only a primary key can name the parent.
      #: (untyped) -> untyped
      def by_id(id)
        return by_primary_key([Ids::Key.text(id.key)]) if id.try(:key)

        found = by_finder(id.to_s)
        raise NotFound.unknown_parent if found.many?

        found.first || by_leading_key(id.to_s)
      end

      # Such as "12-lunch".
      #: (String) -> untyped
      def by_leading_key(id)
        return by_primary_key([id]) if finder || @model.composite_primary_key?

        numbered = @model.type_for_attribute(@model.primary_key).type == :integer
        raise NotFound.unknown_parent if numbered && !id.match?(/\A\d/)

        @model.unscoped.find_by(@model.primary_key => id)
      end

      # Two at most.
      #: (String) -> Array[untyped]
      def by_finder(id)
        name = finder or return []
        found = attempt { @model.unscoped.public_send(name, id) } or return []
        [found, attempt { @model.unscoped.excluding(found).public_send(name, id) }].compact
      end

      #: () -> Symbol?
      def finder = @registration.controller.resources_configuration.dig(:self, :finder)

      #: (Array[String]) -> untyped
      def by_primary_key(ids) = Ids::Key.among(@model.unscoped, ids).take

      #: () { () -> untyped } -> untyped
      def attempt
        yield
      rescue ActiveRecord::RecordNotFound
        nil
      end
    end
  end
end
