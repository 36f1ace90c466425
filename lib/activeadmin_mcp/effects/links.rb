# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # The links that a body added and removed, and the join rows that stand for them.
    class Links
      # @rbs @join_rows: Set[untyped]
      # @rbs @links: Array[Link]
      # @rbs @log: Log

      # Prepended to the class of has_many through: and has_and_belongs_to_many. Their join rows are
      # mostly deleted without callbacks.
      module Association
        private

        #: (untyped) -> untyped
        def save_through_record(record)
          log = Log.current or return super
          association = self #: untyped
          row = association.send(:build_through_record, record)
          super.tap { log.links.added(association, record, row) }
        end

        #: (Array[untyped], untyped) -> untyped
        def delete_records(records, method)
          log = Log.current
          log ? log.links.removing(self, records) { super } : super
        end
      end

      #: (Log) -> void
      def initialize(log)
        @log = log
        @links = []
        @join_rows = Set.new.compare_by_identity
      end

      #: (untyped, untyped, untyped) -> void
      def added(association, record, row)
        @join_rows << row
        note(association, [record], :added)
      end

      # The block deletes the join rows, and gives their number.
      #: (untyped, Array[untyped]) { () -> untyped } -> untyped
      def removing(association, records)
        linked = records & (association.loaded? ? association.target : stored(association, records))
        before = @log.attempted_changes.size
        yield.tap do |count|
          deleted = @log.attempted_changes.drop(before).select { |change| change.kind == :deleted }
          @join_rows.merge(deleted.map(&:record).grep(association.reflection.through_reflection.klass))
          note(association, linked, :removed) unless count.eql?(0)
        end
      end

      #: () -> Array[Link]
      def standing = Link.net(@links.select { |link| Log.stands?(link.transaction) })

      # Active Record makes up a model for the table of a has_and_belongs_to_many.
      #: (untyped) -> bool
      def join_row?(record) = @join_rows.include?(record) || record.class.respond_to?(:left_reflection)

      private

      #: (untyped, Array[untyped]) -> Array[untyped]
      def stored(association, records)
        association.scope.where(association.klass.primary_key => records.map(&:id)).to_a
      end

      #: (untyped, Array[untyped], Symbol) -> void
      def note(association, records, kind)
        links = records.first(Log::MOST_RECORDS - @links.size).map { |record| Link.new(association, record, kind) }
        @links.concat(links)
        @log.listener&.call([association.owner], links.map(&:record))
      end
    end
  end
end
