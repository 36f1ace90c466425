# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # Hooks into Rails that feed the current log. Outside a call, each costs one lookup.
    module Observers
      #: () -> void
      def self.install
        ActiveSupport::Notifications.subscribe("sql.active_record", Statements)
        ActiveSupport::Notifications.subscribe("enqueue_all.active_job") do |event|
          event.payload[:jobs].each { |job| Log.current&.enqueued(job) }
        end
        ActiveSupport.on_load(:active_record, yield: true) { |base| observe_records(base) }
        ActiveSupport.on_load(:active_job, yield: true) { ActiveJob::Enqueuing.prepend(Jobs) }
        ActiveSupport.on_load(:action_mailer, yield: true) { |base| base.register_observer(Mails) }
      end

      # On the base class, these run before a model's own callbacks can save again and replace
      # `saved_changes`.
      #: (untyped) -> void
      def self.observe_records(base)
        base.after_create { |record| Log.current&.changed(record, :created) }
        base.after_update { |record| Log.current&.changed(record, :updated) }
        base.after_destroy { |record| Log.current&.changed(record, :deleted) }
        base.after_validation { |record| Log.current&.validated(record) }
        base.prepend(Loads)
        ActiveRecord::ReadOnlyError.prepend(BlockedWrites)
        ActiveRecord::ConnectionAdapters::AbstractAdapter.prepend(MatchedRows)
      end

      # An after_find callback would slow every query in the app.
      module Loads
        #: (untyped, ?bool) -> untyped
        def init_with_attributes(attributes, new_record = false) # rubocop:disable Style/OptionalBooleanParameter
          Log.current&.loaded(self)
          super
        end
      end

      # The body may rescue the error, and carry on as if it had written.
      module BlockedWrites
        #: (*untyped) -> void
        def initialize(*)
          Log.current&.blocked = true
          super
        end
      end

      # Counts SQL that writes.
      module Statements
        # Active Record takes any statement that starts with WITH for a read.
        WRITING_CTE = /\A\s*WITH\b.*\b(?:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM)\b/im
        ROW_WRITE = /\A\s*(?:INSERT|UPDATE|DELETE)\b/i
        BOOKKEEPING = %w[SCHEMA TRANSACTION].freeze

        #: (*untyped) -> void
        def self.start(*) = nil

        #: (String, untyped, Hash[Symbol, untyped]) -> void
        def self.finish(_name, _id, payload)
          log = Log.current or return
          rows = payload[:affected_rows] || payload[:row_count]
          log.wrote(payload[:connection], [rows.to_i, 1].max) if write?(payload)
        end

        #: (Hash[Symbol, untyped]) -> boolish
        def self.write?(payload)
          return false if payload[:exception] || payload[:cached] || BOOKKEEPING.include?(payload[:name])

          sql = payload[:sql].b
          # A cache that is kept in the database is still only a cache.
          return false if sql.include?("solid_cache_entries")
          return payload[:affected_rows] != 0 if ROW_WRITE.match?(sql)

          payload[:connection].write_query?(sql) || WRITING_CTE.match?(sql)
        end
      end

      # Before Rails 8.1, the notification does not say how many rows a statement changed.
      module MatchedRows
        #: (*untyped, **untyped) -> untyped
        def update(...)
          log = Log.current
          log ? log.matching { super } : super
        end

        #: (*untyped, **untyped) -> untyped
        def delete(...)
          log = Log.current
          log ? log.matching { super } : super
        end
      end

      # Rails 7.2 announces a job that waits for a commit before that commit, which may never come.
      # This is where a job really reaches its queue.
      module Jobs
        private

        #: () -> untyped
        def raw_enqueue
          log = Log.current
          log ? log.enqueuing(self) { super } : super
        end
      end

      # An observer, because `deliver_now!` sends no notification.
      module Mails
        #: (untyped) -> void
        def self.delivered_email(message)
          Log.current&.mailed if message.perform_deliveries
        end
      end
    end
  end
end
