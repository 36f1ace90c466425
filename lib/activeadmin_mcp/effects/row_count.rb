# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # How many rows a statement changes. Rails says so only from 8.1, and never for a WITH's own writes.
    class RowCount
      # @rbs @connection: untyped
      # @rbs @statement: Statement

      # PostgreSQL hands these counters on, and starts them again, only between transactions.
      CHANGED_SO_FAR = "SELECT SUM(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_catalog.pg_stat_xact_user_tables " \
                       "WHERE current_setting('track_counts')::boolean"

      # Nil if it cannot be told.
      attr_reader :rows #: Integer?

      #: (Statement, untyped) -> void
      def initialize(statement, connection)
        @statement = statement
        @connection = connection
      end

      # Runs the statement.
      #: () { () -> untyped } -> untyped
      def around
        return yield unless @statement.postgresql? && @statement.compound? && @statement.only_rows?

        in_transaction do
          before = changed_so_far
          yield.tap { @rows = before && (changed_so_far.to_i - before) }
        end
      end

      # From the statement's notification and the driver's result, as soon as it has run.
      #: (Hash[Symbol, untyped], untyped) -> void
      def note(payload, result)
        return unless @statement.only_rows?

        @rows = payload[:affected_rows] || result.try(:cmd_tuples) || result.try(:affected_rows) || from_driver
      end

      private

      # `raw_connection` would turn lazy transactions off for good.
      #: () -> untyped
      def driver = @connection.instance_variable_get(:@raw_connection)

      #: () -> Integer?
      def from_driver
        # Mysql2's is that of SHOW WARNINGS, if Rails has asked for those since.
        ActiveRecord.db_warnings_action ? driver.try(:changes) : driver.try(:changes) || driver.try(:affected_rows)
      end

      # A lone statement is a transaction anyway. The app may have begun one in plain SQL.
      #: [T] () { () -> T } -> T
      def in_transaction(&work)
        open = @connection.transaction_open? || driver&.transaction_status.to_i.positive?
        open ? yield : @connection.transaction(&work)
      end

      #: () -> Integer?
      def changed_so_far = @connection.uncached { @connection.select_value(CHANGED_SO_FAR, "SCHEMA") }&.to_i
    end
  end
end
