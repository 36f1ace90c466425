# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # Runs a block so that it leaves nothing: each database is rolled back, and Holds stop the rest.
    class Preview
      # @rbs @transactions: Hash[untyped, untyped]

      KEY = :activeadmin_mcp_preview

      # Set by whoever needs to know what the body did, value by value.
      attr_accessor :transcript #: Transcript?

      #: () -> Preview?
      def self.current = ActiveSupport::IsolatedExecutionState[KEY]

      #: [T] () { (Preview) -> T } -> T
      def self.run
        preview = new
        pools = ActiveRecord::Base.connection_handler.connection_pool_list(ActiveRecord.writing_role)
        Admin::Marker.with(KEY, preview) { preview.hold(pools) { yield preview } }
      end

      #: () -> void
      def initialize
        @transactions = {}.compare_by_identity
      end

      # Transactions are lazy, so a database that the block does not use is never reached.
      #: (Array[untyped]) { () -> untyped } -> untyped
      def hold(pools, &work)
        pool = pools.first or return yield
        result = nil
        pool.with_connection do |connection|
          connection.transaction(requires_new: true) do
            transaction = @transactions[connection] = connection.current_transaction
            result = hold(pools.drop(1), &work)
            # The real call would run no after_rollback.
            [transaction.records, blocks_of(transaction)].each { |waiting| waiting&.clear }
            raise ActiveRecord::Rollback
          end
        end
        result
      end

      #: (untyped) -> bool
      def holds?(connection) = @transactions.key?(connection)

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

      # Those given to a transaction's `after_commit` and the like.
      #: (untyped) -> untyped
      def blocks_of(transaction) = transaction.instance_variable_get(:@callbacks)
    end
  end
end
