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
        # MySQL's drivers give the count of one command alone.
        return if @statement.mysql? && @statement.several?

        @rows = payload[:affected_rows] ||
                (@statement.mysql? ? from_mysql(payload, result) : result.try(:cmd_tuples) || driver.try(:changes))
      end

      private

      # `raw_connection` would turn lazy transactions off for good.
      #: () -> untyped
      def driver = @connection.instance_variable_get(:@raw_connection)

      # After RETURNING, Trilogy's own count is an earlier statement's, and asking Mysql2 for it raises.
      #: (Hash[Symbol, untyped], untyped) -> Integer?
      def from_mysql(payload, result)
        return result.try(:affected_rows) || (payload[:row_count] if result.respond_to?(:fields)) if result

        # Mysql2's is that of SHOW WARNINGS, if Rails has asked for those since.
        driver.affected_rows unless ActiveRecord.db_warnings_action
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
