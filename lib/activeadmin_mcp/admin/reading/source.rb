# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A resource at the far end of an association: the rows and attributes that its own index gives
      # this user, on no tab.
      class Source
        # @rbs @nesting: Nesting
        # @rbs @reader: Reader
        # @rbs @visited: [Records::Rows?, Readable?]?

        attr_reader :registration #: Registration

        #: (Reader, Registration) -> void
        def initialize(reader, registration)
          @reader = reader
          @registration = registration
          @nesting = Nesting.new(reader, registration)
        end

        # Nil if this user may not read the resource.
        #: () -> Readable?
        def readable = visited.last

        # Nil if its rules may differ from parent to parent.
        #: () -> Records::Rows?
        def rows = visited.first

        # The rules for the records of a relation: one set, or else one for each of their parents.
        #: (untyped) -> Array[[Records::Rows, Readable]]
        def rules_for(records)
          all, attributes = visited
          return [[all, attributes]] if all && attributes

          @nesting.parent_ids(records).filter_map { |id| visit(id) { |index| [index.rows, index.readable] } }
        end

        private

        #: () -> [Records::Rows?, Readable?]
        def visited
          @visited ||= begin
            parent_id = @nesting.sample_parent_id
            found = visit(parent_id) { |index| [every_row(index, parent_id), index.readable] if index.lists_records? }
            # One parent may be closed to this user, and the rest open.
            found ||= visit(nil) { |index| [nil, index.readable] } if parent_id && !@nesting.uniform?
            found || [nil, nil]
          end
        end

        #: (String?) { (Index) -> untyped } -> untyped
        def visit(parent_id, &block)
          tour = Tour.new(@reader, registration, parent_id)
          tour.if_offered { Index.whole(tour, &block) }
        end

        #: (Index, String?) -> Records::Rows?
        def every_row(index, parent_id)
          return index.rows unless registration.needs_parent?
          return unless @nesting.uniform?

          all = parent_id ? @nesting.all_children : registration.model.none
          Records::Rows.new(Visibility.readable(index.stop.controller, all))
        end
      end
    end
  end
end
