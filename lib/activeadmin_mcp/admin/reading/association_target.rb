# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource at the far end of an association: the rows and attributes that its own index gives
      # this user, on no tab.
      class AssociationTarget
        # @rbs @nesting: NestedResource
        # @rbs @labels: RecordLabels?
        # @rbs @context: CallContext
        # @rbs @visited: [Records::Rows?, ReadableAttributes?]?

        attr_reader :registration #: Registration

        #: (CallContext, Registration) -> AssociationTarget
        def self.of(context, registration) = context.once([self, registration]) { new(context, registration) }

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
          @nesting = NestedResource.new(context, registration)
        end

        # Nil if this user may not read the resource.
        #: () -> ReadableAttributes?
        def readable = visited.last

        # Nil if its rules may differ from parent to parent.
        #: () -> Records::Rows?
        def rows = visited.first

        #: (untyped) -> String?
        def label(record) = @labels&.of(record)

        # The rules for the records of a relation: one set, or else one for each of their parents.
        #: (untyped) -> Array[[Records::Rows, ReadableAttributes]]
        def rules_for(records)
          all, attributes = visited
          return [[all, attributes]] if all && attributes

          @nesting.parent_ids(records).filter_map { |id| visit(id) { |index| [index.rows, index.readable] } }
        end

        private

        #: () -> [Records::Rows?, ReadableAttributes?]
        def visited
          @visited ||= (registration.needs_parent? ? nested : visit(nil) { |index| rules(index) }) || [nil, nil]
        rescue Refusal => e
          # A fault has been reported, and must not cost the other associations their use.
          e.code == "failed" ? @visited = [nil, nil] : raise
        end

        #: () -> [Records::Rows?, ReadableAttributes?]?
        def nested
          parent_id = @nesting.sample_parent_id
          plain = parent_id && AllParentsIndex.opener(@context, registration, parent_id, nil, Index::WHOLE)
          return AllParentsIndex.open(plain, **Index::WHOLE) { |index| rules(index) } if plain
          return visit(nil) { |index| rules(index) } if parent_id.nil? && @nesting.uniform?

          # One parent may be closed to this user, and the rest open.
          [parent_id, nil].uniq.lazy.filter_map { |id| visit(id) { |index| [nil, index.readable] } }.first
        end

        #: (Index) -> [Records::Rows?, ReadableAttributes?]?
        def rules(index)
          @labels = RecordLabels.new(index)
          [index.rows, index.readable] if index.lists_records?
        end

        #: (String?) { (Index) -> untyped } -> untyped
        def visit(parent_id, &block)
          opener = PageOpener.new(@context, registration, parent_id)
          opener.if_offered { Index.whole(opener, &block) }
        end
      end
    end
  end
end
