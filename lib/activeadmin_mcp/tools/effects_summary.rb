# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A log of effects, as much of it as this caller may be told.
    class EffectsSummary
      # @rbs @log: Effects::Log
      # @rbs @secrets: Secrets
      # @rbs @subjects: Array[untyped]
      # @rbs @unchanged: Array[untyped]
      # @rbs @visibility: Admin::Reading::Visibility
      # @rbs @visible: Hash[untyped, bool]

      MOST_LISTED = 50
      # Each record that is judged can cost a query.
      MOST_JUDGED = 200
      SOME_UNCHANGED = "No change was seen to the records in unchanged_ids."
      NONE_CHANGED = "None of the selected records was itself changed. See effects for what was written."

      #: (Effects::Log, Secrets) -> void
      def initialize(log, secrets)
        @log = log
        @secrets = secrets
        @subjects = []
        @unchanged = []
        @visible = {}.compare_by_identity
      end

      # Runs a body that is for `subjects`, from inside its visit.
      #: (Admin::Visit, Admin::Registration, Access::Agent, Array[untyped]) { () -> void } -> void
      def follow(visit, registration, agent, subjects)
        @subjects = subjects
        # Before the body as well as after, because it may replace them.
        [agent.user, *subjects].each { |record| @secrets.learn(record) }
        yield
      ensure
        @log.follow_commits
        # Now, while any tenant that an around_action has set still holds.
        judge(Admin::Reading::Visibility.new(visit, registration, agent, subjects))
      end

      #: (Array[untyped]) -> void
      def teach_secrets(others)
        (@subjects + @log.rejections.keys + others).each { |record| @secrets.learn(record) }
        @log.attempted_changes.each { |change| @secrets.learn(change.record, change.earlier) }
      end

      #: () -> Hash[Symbol, untyped]
      def counts = { writes: @log.writes, jobs: @log.jobs, mails: @log.mails }

      #: () -> Hash[Symbol, untyped]
      def to_h = { writes: @log.writes, records:, **counts }

      #: () -> Array[String]
      def validation_errors
        @log.rejections.select { |record, _| @visible.key?(record) }.flat_map do |record, messages|
          subject = [record.class.name, *(record.id if record.persisted?)].join(" ")
          messages.map { |message| "#{subject}: #{message}" }
        end.uniq
      end

      # Signs that an action did only part of what was asked, whatever its flash says.
      #: () -> Hash[Symbol, untyped]
      def caveats
        none_changed = @unchanged.any? && @unchanged.size == @subjects.size
        unchanged_ids = none_changed ? [] : @unchanged.map(&:id) #: Array[untyped]
        notes = [(NONE_CHANGED if none_changed), (SOME_UNCHANGED if unchanged_ids.any?),
                 ("#{@log.rejections.size} record(s) failed validation." if @log.rejections.any?)]
        { unchanged_ids:, validation_errors:, note: notes.compact.join(" ") }.compact_blank
      end

      # Finds the records that the action was for and left as they were. They are read again,
      # because `update_all` runs no callback.
      #: () -> void
      def compare_subjects
        return unless @log.writes.positive?

        changed = @log.changes.to_set(&:record)
        unseen = @subjects.reject { |record| changed.include?(record) }
        model = unseen.first&.class&.base_class or return
        stored = model.unscoped.where(model.primary_key => unseen.map(&:id)).index_by(&:id)
        @unchanged = unseen.select { |record| same?(record, stored[record.id]) }
      end

      private

      #: (Admin::Reading::Visibility) -> void
      def judge(visibility)
        @visibility = visibility
        [@log.changes.map(&:record), @log.rejections.keys].each do |records|
          candidates = records.uniq(&:object_id).first(MOST_JUDGED)
          candidates.lazy.select { |record| visibility.visible?(record) }.first(MOST_LISTED).each do |record|
            @visible[record] = true
          end
        end
      end

      #: () -> Array[Hash[Symbol, untyped]]
      def records
        listed = @log.changes.select { |change| @visible.key?(change.record) }
        listed.group_by { |change| [change.record.class, change.record.id] }.map do |(model, id), changes|
          fields = changes.flat_map { |change| change.earlier.keys }.uniq - @secrets.attributes(model)
          { model: model.name, id:, change: Effects::Change.net_kind(changes), fields: @visibility.listed(model, fields) }
        end
      end

      #: (untyped, untyped) -> bool
      def same?(before, after)
        !after.nil? && (before.attribute_names & after.attribute_names).all? do |name|
          before.read_attribute_before_type_cast(name) == after.read_attribute_before_type_cast(name)
        end
      end
    end
  end
end
