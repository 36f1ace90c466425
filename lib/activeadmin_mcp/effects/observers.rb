# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # Hooks into Rails that feed the current log. Outside a call, each costs one lookup.
    module Observers
      #: (untyped) -> void
      def self.enqueued(event) = event.payload[:jobs].each { |job| Log.current&.enqueued(job) }

      # On the base class, these run before a model's own callbacks can save again and replace
      # `saved_changes`.
      #: (untyped) -> void
      def self.add_callbacks(base)
        base.after_create { |record| Log.current&.changed(record, :created) }
        base.after_update { |record| Log.current&.changed(record, :updated) }
        base.after_destroy { |record| Log.current&.changed(record, :deleted) }
        base.after_validation { |record| Log.current&.validated(record) }
      end

      # An after_find callback would slow every query in the app.
      module Loads
        #: (untyped, ?bool) -> untyped
        def init_with_attributes(attributes, new_record = false) # rubocop:disable Style/OptionalBooleanParameter
          super.tap { Log.current&.loaded(self) }
        end
      end

      # Counts SQL that writes, and hands all of it to any sandbox.
      module Statements
        BOOKKEEPING = %w[SCHEMA TRANSACTION].freeze

        private

        # Every statement passes through here, and so does the driver's result, which no notification has.
        #: (String, ?untyped, ?untyped, *untyped, **untyped) { (untyped) -> untyped } -> untyped
        def log(sql, name = "SQL", binds = [], *, **)
          effects = Log.current
          sandbox = Sandbox.current
          return super if (effects.nil? && sandbox.nil?) || BOOKKEEPING.include?(name)

          statement = Statement.new(sql, self)
          run = lambda do
            next super unless effects && statement.writes?

            effects.count(statement, binds, self) do |count|
              super { |payload| yield(payload).tap { |raw| count.note(payload, raw) } }
            end
          end
          sandbox ? sandbox.statement(statement, self, &run) : run.call
        end
      end

      # For a driver that does not say how many rows a statement changed.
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
          Log.current&.mailed(message) if message.perform_deliveries
        end
      end
    end
  end
end
