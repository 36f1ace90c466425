# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # What one action's body was seen to do. Each entry keeps the state of the transaction that it
    # happened in, so that work which is rolled back, however much later, stops counting.
    class Log
      # @rbs @idle_saves: Array[Change]
      # @rbs @jobs: Array[[String, Array[untyped]]]
      # @rbs @statements: Array[[untyped, Integer?]]

      CURRENT = LocalState.new(:effects)
      # Bounds memory when a body walks a whole table. Its statements are still counted.
      MOST_RECORDS = 5000

      # Changes that were rolled back are here too.
      attr_reader :attempted_changes #: Array[Change]
      # Each record that failed validation, with its messages.
      attr_reader :rejections #: Hash[untyped, Array[String]]
      attr_reader :mails #: Integer
      # Is given each change inside its transaction, and may raise.
      attr_accessor :guard #: untyped
      # Is given the records that have just changed, and any that were linked to or unlinked from them.
      attr_accessor :listener #: untyped
      # Is given each record as it is loaded.
      attr_accessor :load_listener #: untyped
      attr_accessor :transcript #: Transcript?
      attr_reader :links #: Links
      # No effect, but their secrets may be in a page or a file that the body made.
      attr_reader :loaded_records #: Array[untyped]

      #: () -> Log?
      def self.current = CURRENT.value

      #: (untyped) -> bool
      def self.stands?(transaction) = !(transaction&.rolledback? || transaction&.invalidated?)

      # Puts the current log back afterwards, whatever the block leaves in its place.
      #: [T] () { () -> T } -> T
      def self.preserve(&) = CURRENT.with(current, &)

      #: () -> void
      def initialize
        @statements = []
        @attempted_changes = []
        @idle_saves = []
        @rejections = {}.compare_by_identity
        @loaded_records = []
        @jobs = []
        @mails = 0
        @links = Links.new(self)
      end

      #: [T] () { () -> T } -> T
      def watch(&) = CURRENT.with(self, &)

      # Until the enclosing `watch` ends.
      #: () -> void
      def take_over = CURRENT.value = self

      # Where the app has a transaction round the body, the body's jobs and mail may wait for its commit.
      #: () -> void
      def follow_commits
        return if Sandbox.current

        ActiveRecord.all_open_transactions.each do |transaction|
          outer = nil #: Log?
          transaction.before_commit { outer = Log.current.tap { take_over } }
          transaction.after_commit { CURRENT.value = outer }
        end
      end

      # Runs a statement that writes. One that changed no row is no write, and one whose rows are unknown counts as one.
      #: (Statement, untyped, untyped) { (RowCount) -> untyped } -> untyped
      def count(statement, binds, connection)
        count = RowCount.new(statement, connection)
        result = count.around { yield count }
        @statements << [connection.current_transaction.state, count.rows] unless count.rows&.zero?
        transcript&.wrote(statement, binds, count.rows) if reported?
        result
      end

      # Runs an UPDATE or DELETE, and notes how many rows it matched if that is still unknown.
      #: () { () -> untyped } -> untyped
      def matching
        before = @statements.size
        yield.tap do |rows|
          next unless rows.is_a?(Integer) && (@statements.drop(before) in [[_, nil]])

          transaction = @statements.pop&.first
          @statements << [transaction, rows] if rows.positive?
        end
      end

      #: (untyped, Symbol) -> void
      def changed(record, kind)
        return if (overflowed? && !guard) || !reported?

        change = Change.new(record, kind)
        guard&.call(change)
        transcript&.changed(change)
        keep(change)
      end

      # Those that were loaded or saved.
      #: () -> Array[untyped]
      def used_records = loaded_records + changes.map(&:record)

      #: (untyped) -> void
      def loaded(record)
        load_listener&.call(record)
        @loaded_records << record if @loaded_records.size < MOST_RECORDS
      end

      #: (untyped) -> void
      def validated(record)
        return @rejections.delete(record) if record.errors.empty?

        @rejections[record] = ValidationMessages.of(record) if @rejections.size < MOST_RECORDS
      end

      # A queue that lives in the app's database loses the job if its row is rolled back.
      #: (untyped) { () -> untyped } -> untyped
      def enqueuing(job)
        before = @statements.size
        yield.tap { enqueued(job, @statements.drop(before).map(&:first)) }
      end

      #: (untyped, ?Array[untyped]) -> void
      def enqueued(job, statements = [])
        return unless job.successfully_enqueued? && reported?

        @jobs << [job.class.name, statements]
        transcript&.enqueued(job)
      end

      # The block's jobs count only if the innermost of these transactions stands.
      #: (Array[untyped]) { () -> void } -> void
      def awaiting(transactions)
        before = @jobs.size
        yield
        state = transactions.map(&:state).first
        @jobs.drop(before).map(&:last).each { |rows| rows << state }
      end

      #: (untyped) -> void
      def mailed(message)
        return unless reported?

        @mails += 1
        transcript&.mailed(message)
      end

      #: () -> Integer
      def writes = standing_transactions.size

      # One for each write that stands.
      #: () -> Array[untyped]
      def standing_transactions = @statements.map(&:first).select { |transaction| stands?(transaction) }

      # The rows that were written, counting a record once however often it was saved.
      #: () -> Integer
      def changed_records
        # A join table may have no key.
        keyed = changes.map(&:record).select(&:id)
        repeats = keyed.size - keyed.uniq { |record| [record.class, record.id] }.size
        [@statements.sum { |transaction, rows| stands?(transaction) ? rows || 1 : 0 } - repeats, 0].max
      end

      #: () -> Array[Change]
      def changes = @attempted_changes.select { |change| stands?(change.transaction) }

      # In the order of their saving.
      #: (untyped) -> Array[untyped]
      def created(model) = changes.select { |change| change.kind == :created }.map(&:record).grep(model)

      # Whether a record was saved, even with nothing to write.
      #: (untyped) -> bool
      def saved?(record)
        (@attempted_changes + @idle_saves).any? { |change| change.record == record && stands?(change.transaction) }
      end

      #: () -> Array[String]
      def jobs = @jobs.filter_map { |name, rows| name if rows.empty? || rows.any? { |row| stands?(row) } }

      #: () -> bool
      def any? = writes.positive? || mails.positive? || jobs.any?

      #: () -> bool
      def overflowed? = @attempted_changes.size >= MOST_RECORDS

      #: (Change) -> void
      def keep(change)
        seen = change.empty? ? @idle_saves : @attempted_changes
        seen << change if seen.size < MOST_RECORDS
        listener&.call([change.record], []) unless change.empty? || links.join_row?(change.record)
      end

      private

      # What a probe holds back is nobody's effect.
      #: () -> bool
      def reported? = Sandbox.current.then { |sandbox| sandbox.nil? || sandbox.dry_run? }

      #: (untyped) -> bool
      def stands?(transaction) = Log.stands?(transaction)
    end
  end
end
