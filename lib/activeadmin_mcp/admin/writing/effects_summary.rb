# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A log of effects, as much of it as this caller may be told.
      class EffectsSummary
        # @rbs @log: Effects::Log
        # @rbs @records: ChangedRecords
        # @rbs @secrets: Secrets
        # @rbs @subjects: Array[untyped]
        # @rbs @unchanged: Array[untyped]

        SOME_UNCHANGED = "No change was seen to the records in unchanged_ids."
        NONE_CHANGED = "None of the selected records was itself changed. See effects for what was written."

        #: (Effects::Log, Secrets, ?History::ChangeLog?) -> void
        def initialize(log, secrets, history = nil)
          @log = log
          @secrets = secrets
          @subjects = []
          @unchanged = []
          @records = ChangedRecords.new(log, secrets, history)
        end

        # Runs a body that is for `subjects`, from inside its visit.
        #: (Visit, Registration, Agent, Array[untyped]) { () -> void } -> void
        def follow(visit, registration, agent, subjects)
          @subjects = subjects
          @log.transcript = Effects::Sandbox.current&.transcript
          # Before the body as well as after, because it may replace them.
          [agent.user, *subjects].each { |record| @secrets.add_record(record) }
          yield
        ensure
          @log.follow_commits
          # Now, while any tenant that an around_action has set still holds.
          @records.judge_all(RecordVisibility.new(visit, registration, agent, subjects))
        end

        # Each record is judged as it changes, while the callback's tenant still holds.
        #: () -> void
        def follow_callbacks
          @log.listener = @records.method(:judge_more)
          @log.take_over
        end

        #: (Array[untyped]) -> void
        def collect_secrets(others)
          (@subjects + @log.rejections.keys + others).each { |record| @secrets.add_record(record) }
          @log.attempted_changes.each { |change| @secrets.add_record(change.record, change.earlier) }
        end

        #: () -> Hash[Symbol, untyped]
        def counts = { writes: @log.writes, rows: @log.changed_records, jobs: @log.jobs, mails: @log.mails }

        #: () -> Hash[Symbol, untyped]
        def to_h = counts.then { |all| { **all.slice(:writes, :rows), records: @records.to_a, **all } }

        #: (untyped) -> bool
        def visible?(record) = @records.visible?(record)

        #: () -> Array[String]
        def validation_errors
          @log.rejections.select { |record, _| @records.visible?(record) }.flat_map do |record, messages|
            subject = [record.class.name, *(record.id if record.persisted?)].join(" ")
            messages.map { |message| "#{subject}: #{message}" }
          end.uniq
        end

        # Signs that an action did only part of what was asked, whatever its flash says.
        #: () -> Hash[Symbol, untyped]
        def caveats
          unchanged = @unchanged - seen_changed
          none_changed = unchanged.any? && unchanged.size == @subjects.size
          unchanged_ids = none_changed ? [] : Records::Value.encode(unchanged.map(&:id)) #: Array[untyped]
          notes = [(NONE_CHANGED if none_changed), (SOME_UNCHANGED if unchanged_ids.any?),
                   ("#{@log.rejections.size} record(s) failed validation." if @log.rejections.any?)]
          { unchanged_ids:, validation_errors:, note: notes.compact.join(" ") }.compact_blank
        end

        # Runs an action's body, and then reads again the records that it was for and was not seen to change, because
        # `update_all` and `update_column` run no callback. Only a `batch` is expected to change each.
        #: (batch: bool) { () -> void } -> void
        def compare_subjects(batch:)
          # A member action's body writes to this very object.
          earlier = @subjects.grep(ActiveRecord::Base).index_with { |record| Records::Snapshot.new(record) }
          yield
          return unless @log.writes > (batch ? 0 : @log.changes.size)

          Records::Snapshot.changes(earlier.except(*seen_changed).values).each do |record, values|
            values.empty? ? (@unchanged << record if batch) : @log.keep(Effects::Change.new(record, :updated, values))
          end
        end

        private

        #: () -> Array[untyped]
        def seen_changed
          @log.changes.map(&:record) + @log.links.standing.flat_map { |link| [link.owner, link.record] }
        end
      end
    end
  end
end
