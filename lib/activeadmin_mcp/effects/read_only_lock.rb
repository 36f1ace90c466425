# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # The database's own refusal of writes on one connection. It also stops a function that writes from a SELECT.
    class ReadOnlyLock
      # @rbs @connection: untyped
      # @rbs @dialect: Symbol

      #: (untyped) -> bool
      def self.refused?(error) = error.cause&.message.to_s.match?(/read.?only (?:transaction|database)/i)

      #: (untyped) -> void
      def initialize(connection)
        @connection = connection
        @dialect = Statement.dialect_of(connection)
      end

      # Only SQLite's is a setting of the connection.
      #: () -> void
      def without_transaction
        @connection.pool.lease_connection
        execute("PRAGMA query_only = ON")
      end

      # The block begins a transaction. MySQL cannot make a savepoint read-only, which leaves the rollback.
      #: () { () -> void } -> void
      def in_transaction
        # SQLite counts BEGIN IMMEDIATE as a write.
        release
        execute("SET TRANSACTION READ ONLY") if @dialect == :mysql && !@connection.transaction_open?
        yield
        @connection.materialize_transactions
        execute("SET LOCAL transaction_read_only = on") if @dialect == :postgresql
        without_transaction if @dialect == :sqlite
      end

      #: () -> void
      def release
        execute("PRAGMA query_only = OFF") if @dialect == :sqlite
      end

      private

      #: (String) -> void
      def execute(sql) = @connection.execute(sql, "TRANSACTION")
    end
  end
end
