# frozen_string_literal: true

require "delegate"

module ActiveadminMcp
  module Effects
    # Hooks into Rails that keep a sandbox's work in. Outside one, each costs one lookup.
    module SandboxPatches
      module Connections
        # Joined to the sandbox's, the app's own transaction could not be rolled back. It ends as if it
        # were about to commit, which is when `touch: true` writes.
        #: (**untyped) { (untyped) -> untyped } -> untyped
        def transaction(**options)
          sandbox = Sandbox.current
          sandbox&.begin_on(self)
          return super unless sandbox&.innermost_on?(self)

          connection = self #: untyped
          super(**options.except(:isolation), requires_new: true) do |transaction|
            yield(transaction).tap { connection.current_transaction.records&.uniq(&:__id__)&.each(&:before_committed!) }
          end
        end
      end

      # Takes jobs as the app's queue would, and drops them.
      class Queue < SimpleDelegator
        #: (untyped) -> untyped
        def enqueue(_job) = Sandbox.current&.note_attempt

        #: (untyped, untyped) -> void
        def enqueue_at(job, _time) = enqueue(job)

        #: (Array[untyped]) -> Integer
        def enqueue_all(jobs) = jobs.each { |job| job.successfully_enqueued = enqueue(job) }.size
      end

      module Jobs
        #: () -> untyped
        def queue_adapter
          adapter = super
          Sandbox.current ? Queue.new(adapter) : adapter
        end
      end

      # A job that waits for a commit would wait for ever, and be missing from the effects.
      module DeferredJobs
        #: () { () -> untyped } -> untyped
        def after_all_transactions_commit(&block)
          return super unless Sandbox.current && block.source_location&.first&.include?("/active_job/")

          (Log.current || Log.new).awaiting(ActiveRecord.all_open_transactions, &block)
        end
      end

      module Mails
        module Nowhere
          #: (untyped) -> void
          def self.deliver!(_message) = Sandbox.current&.note_attempt

          #: () -> Hash[Symbol, untyped]
          def self.settings = {}
        end

        # `deliver_now!` ignores `perform_deliveries`.
        #: (*untyped) -> untyped
        def delivery_method(*arguments) = arguments.empty? && Sandbox.current ? Nowhere : super
      end

      # `create_and_upload!` and `purge` do not wait for a commit.
      module Files
        #: (untyped) -> untyped
        def upload_without_unfurling(io) = Sandbox.current&.note_attempt || super

        #: (untyped) -> untyped
        def compose(keys) = Sandbox.current&.note_attempt || super

        #: () -> untyped
        def delete = Sandbox.current&.note_attempt || super
      end
    end
  end
end
