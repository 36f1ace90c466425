# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A nested index that the app's code may make different under each parent. It has the rows of all of them, and
      # only the attributes, tabs, filters and headers that they share.
      class EachParentIndex < Index
        # @rbs @readable: ReadableAttributes?
        # @rbs @rows: Records::Rows?

        # The index under each parent.
        attr_accessor :parts #: Array[Index]

        #: [T] (PageOpener, OpenParents, Hash[Symbol, untyped]) { (Index) -> T } -> T
        def self.across(opener, parents, request)
          most = NestedResource::MOST_PARENTS
          ids = parents.first(most + 1)
          raise parents.required("this index differs by parent, and there are more than #{most}") if ids.size > most

          parts = ids.filter_map { |id| part(PageOpener.new(opener.context, opener.registration, id), request) }
          raise parents.required("its rows are the lines of a report") unless parts.all? { |one| one.rows.keyed? }

          # With none, this raises what keeps the user out.
          first = parts.first&.opened&.opener || PageOpener.new(opener.context, opener.registration, ids.first)
          EachParentIndex.open(first, **request) { |index| yield index.tap { index.parts = parts } }
        end

        # What rests on the app's callbacks is worked out while they hold.
        #: (PageOpener, Hash[Symbol, untyped]) -> Index?
        def self.part(opener, request)
          opener.if_offered do
            Index.open(opener, **request.except(:view)) do |index|
              index.tap do
                [index.readable, index.filters.all, index.tabs.shown]
              end
            end
          end
        end

        private_class_method :part

        #: () -> Records::Rows
        def rows = @rows ||= Records::Rows.union(parts.map(&:rows))

        #: () -> ReadableAttributes
        def readable = @readable ||= parts.fetch(0).readable.among(parts.map(&:readable))

        #: (String) -> String?
        def tab_problem(name) = parts.lazy.filter_map { |part| part.tab_problem(name) }.first

        #: () -> Filters::PageFilters
        def filters
          @filters ||= Filters::PageFilters.new(opened, among: parts.map do |part|
            part.filters.all.map(&:name)
          end.reduce(:&))
        end

        #: () -> Hash[String, String]
        def headers = parts.map { |part| part.headers.to_a }.reduce(:&).to_a.to_h

        #: (?order: String?, ?scopes: Array[Filters::ScopeCall]) -> Records::Rows?
        def rows_with(order: nil, scopes: [])
          all = parts.map { |part| part.rows_with(order:, scopes:) }
          Records::Rows.union(all.compact) if all.all?
        end

        #: (Hash[untyped, Pages::CellTexts], ReadableAttributes, ?Array[String]?) -> void
        def fill(displays, readable, labels = nil)
          left = displays.keys
          key = registration.model.primary_key
          parts.select { |part| part.drawing(readable, labels).any? }.each do |part|
            break if left.empty?

            ids = part.rows.where(key => left.map(&:id)).once.pluck(key)
            own, left = left.partition { |record| ids.include?(record.id) }
            reopen(part.opened.opener) { |again| again.fill(displays.slice(*own), readable, labels) } if own.any?
          end
        end
      end
    end
  end
end
