# frozen_string_literal: true

require "delegate"

module ActiveadminMcp
  module Effects
    # Hooks into Rails that keep a preview's work in. Outside one, each costs one lookup.
    module Holds
      #: () -> void
      def self.install
        ActiveSupport.on_load(:active_record, yield: true) do
          ActiveRecord::ConnectionAdapters::AbstractAdapter.prepend(Connections)
          ActiveRecord.singleton_class.prepend(DeferredJobs)
        end
        ActiveSupport.on_load(:active_job, yield: true) { |base| base.singleton_class.prepend(Jobs) }
        ActiveSupport.on_load(:action_mailer, yield: true) { Mail::Message.prepend(Mails) }
        ActiveSupport.on_load(:active_storage_blob, yield: true) { |blob| blob.prepend(Files) }
      end

      module Connections
        # Joined to the preview's, the app's own transaction could not be rolled back. It ends as if it
        # were about to commit, which is when `touch: true` writes.
        #: (**untyped) { (untyped) -> untyped } -> untyped
        def transaction(**options)
          return super unless Preview.current&.innermost_on?(self)

          connection = self #: untyped
          super(**options.except(:isolation), requires_new: true) do |transaction|
            yield(transaction).tap { connection.current_transaction.records&.uniq(&:__id__)&.each(&:before_committed!) }
          end
        end

        # A database that was first connected to during the preview is outside its transactions.
        #: () -> bool
        def preventing_writes? = super || Preview.current&.holds?(self) == false
      end

      # Takes jobs as the app's queue would, and drops them.
      class Queue < SimpleDelegator
        #: (untyped) -> void
        def enqueue(_job) = nil

        #: (untyped, untyped) -> void
        def enqueue_at(_job, _time) = nil

        #: (Array[untyped]) -> Integer
        def enqueue_all(jobs) = jobs.each { |job| job.successfully_enqueued = true }.size
      end

      module Jobs
        #: () -> untyped
        def queue_adapter
          adapter = super
          Preview.current ? Queue.new(adapter) : adapter
        end
      end

      # A job that waits for a commit would wait for ever, and be missing from the effects.
      module DeferredJobs
        #: () { () -> untyped } -> untyped
        def after_all_transactions_commit(&block)
          log = Log.current if Preview.current && block.source_location&.first&.include?("/active_job/")
          log ? log.awaiting(ActiveRecord.all_open_transactions, &block) : super
        end
      end

      module Mails
        module Nowhere
          #: (untyped) -> void
          def self.deliver!(_message) = nil

          #: () -> Hash[Symbol, untyped]
          def self.settings = {}
        end

        # `deliver_now!` ignores `perform_deliveries`.
        #: (*untyped) -> untyped
        def delivery_method(*arguments) = arguments.empty? && Preview.current ? Nowhere : super
      end

      # `create_and_upload!` and `purge` do not wait for a commit.
      module Files
        #: (untyped) -> untyped
        def upload_without_unfurling(io) = Preview.current ? nil : super

        #: (untyped) -> untyped
        def compose(keys) = Preview.current ? nil : super

        #: () -> untyped
        def delete = Preview.current ? nil : super
      end
    end
  end
end
