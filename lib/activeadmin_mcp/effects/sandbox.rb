# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # A block that keeps and sends nothing: each database is rolled back, and SandboxPatches stop the rest.
    #
    # A :dry_run reports what it held back. A :probe is only a look, and reports nothing. In :read_only, to try a write
    # is an error.
    class Sandbox
      # @rbs @kind: Symbol
      # @rbs @locks: Hash[untyped, ReadOnlyLock]
      # @rbs @transactions: Hash[untyped, untyped]
      # @rbs @tried: bool

      CURRENT = LocalState.new(:sandbox)
      WROTE = "An action that is declared read_only tried to write."

      # Set by whoever needs to know what the body did, value by value.
      attr_accessor :transcript #: Transcript?

      #: () -> Sandbox?
      def self.current = CURRENT.value

      #: (Symbol) -> void
      def initialize(kind)
        @kind = kind
        @locks = {}.compare_by_identity
        @transactions = {}.compare_by_identity
        @tried = false
      end

      #: [T] () { () -> T } -> T
      def run(&)
        # So that a block which waits for a commit never runs. A transaction that is not used reaches no database.
        writing_pools.each { |pool| begin_on(pool.lease_connection) } if dry_run?
        # The body may go to the driver itself.
        writing_pools.select(&:active_connection?).each { |pool| guard(pool.lease_connection) } if read_only?
        CURRENT.with(self, &)
      ensure
        (@transactions.keys | @locks.keys).each { |connection| roll_back(connection) }
      end

      #: () -> bool
      def dry_run? = @kind == :dry_run

      #: () -> bool
      def probe? = @kind == :probe

      #: () -> bool
      def read_only? = @kind == :read_only

      # Whether the block tried to write, enqueue or mail.
      #: () -> bool
      def tried? = @tried

      #: () -> bool
      def note_attempt = @tried = true

      # Runs one statement. A transaction would take SQLite's write lock, so there it waits for the first write.
      # Elsewhere a SELECT can write too.
      #: [T] (Statement, untyped) { () -> T } -> T
      def statement(statement, connection)
        return yield if statement.only_cache?

        note_attempt if statement.writes?
        raise ActiveRecord::ReadOnlyError, WROTE if read_only? && statement.writes?

        statement.sqlite? && !statement.writes? ? lock(connection) : begin_on(connection)
        yield
      rescue ActiveRecord::StatementInvalid => e
        recover(connection, e)
      end

      #: (untyped) -> void
      def begin_on(connection)
        return if @transactions.key?(connection)

        # Or the pool would take it back, with the transaction open.
        connection.pool.lease_connection
        open = -> { @transactions[connection] = connection.begin_transaction }
        read_only? ? (@locks[connection] ||= ReadOnlyLock.new(connection)).in_transaction(&open) : open.call
      end

      # Whether the app has no transaction of its own open on it.
      #: (untyped) -> bool
      def innermost_on?(connection) = @transactions[connection].equal?(connection.current_transaction)

      #: () -> bool
      def awaits_commit?
        records = @transactions.values.flat_map { |transaction| transaction.records.to_a }
        records.any? { |record| record._commit_callbacks.any? } ||
          @transactions.values.any? { |one| blocks_of(one).present? }
      end

      private

      #: () -> Array[untyped]
      def writing_pools = ActiveRecord::Base.connection_handler.connection_pool_list(ActiveRecord.writing_role)

      #: (untyped) -> void
      def guard(connection) = Statement.dialect_of(connection) == :sqlite ? lock(connection) : begin_on(connection)

      #: (untyped) -> void
      def lock(connection)
        @locks[connection] ||= ReadOnlyLock.new(connection).tap(&:without_transaction) if read_only?
      end

      # PostgreSQL refuses the rest of a transaction after an error, which the app may be about to rescue.
      #: (untyped, untyped) -> bot
      def recover(connection, error)
        roll_back(connection) if !dry_run? && innermost_on?(connection)
        raise error unless read_only? && ReadOnlyLock.refused?(error)

        note_attempt
        raise ActiveRecord::ReadOnlyError, WROTE
      end

      # The real call would run no after_rollback.
      #: (untyped) -> void
      def roll_back(connection)
        transaction = @transactions.delete(connection)
        if transaction
          [transaction.records, blocks_of(transaction)].each { |waiting| waiting&.clear }
          connection.rollback_transaction while connection.transaction_open? && !transaction.state.finalized?
        end
        @locks.delete(connection)&.release
      rescue ActiveRecord::ActiveRecordError
        connection.throw_away!
      end

      # Those given to a transaction's `after_commit` and the like.
      #: (untyped) -> untyped
      def blocks_of(transaction) = transaction.instance_variable_get(:@callbacks)
    end
  end
end
