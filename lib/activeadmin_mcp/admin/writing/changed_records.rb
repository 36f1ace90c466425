# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # `effects.records`: the changed records that this caller may be told of, with the links that each gained and
      # lost.
      class ChangedRecords
        # @rbs @history: History::ChangeLog?
        # @rbs @judged: Hash[Symbol, Hash[untyped, bool]]
        # @rbs @log: Effects::Log
        # @rbs @secrets: Secrets
        # @rbs @visibility: RecordVisibility

        MOST_LISTED = 50
        # Each record that is judged can cost a query.
        MOST_JUDGED = 200

        #: (Effects::Log, Secrets, History::ChangeLog?) -> void
        def initialize(log, secrets, history)
          @history = history
          @log = log
          @secrets = secrets
          @judged = %i[changed linked rejected].index_with { {}.compare_by_identity }
        end

        # Asks about all that the log holds. The answers are needed after the visit, when its tenant is gone.
        #: (RecordVisibility) -> void
        def judge_all(visibility)
          @visibility = visibility
          links = @log.links.standing
          judge_more(changes.map(&:record) + links.map(&:owner), links.map(&:record))
          judge(:rejected, @log.rejections.keys, MOST_LISTED)
        end

        #: (Array[untyped], Array[untyped]) -> void
        def judge_more(changed, linked)
          judge(:changed, changed, MOST_LISTED)
          judge(:linked, linked, MOST_JUDGED)
        end

        #: (untyped) -> bool
        def visible?(record) = @judged.each_value.any? { |answers| answers[record] }

        #: () -> Array[Hash[Symbol, untyped]]
        def to_a
          saves = by_record(changes, &:record)
          links = by_record(@log.links.standing, &:owner)
          (saves.keys | links.keys).first(MOST_LISTED).map do |model, id|
            entry(model, id, saves.fetch([model, id], []), links.fetch([model, id], []))
          end
        end

        private

        # A join row is told as a link on its owner, unless it has a resource of its own.
        #: () -> Array[Effects::Change]
        def changes
          @log.changes.reject do |change|
            @log.links.join_row?(change.record) && Catalog.current.registrations_of(change.record.class).empty?
          end
        end

        #: (Symbol, Array[untyped], Integer) -> void
        def judge(role, records, most_visible)
          answers = @judged.fetch(role)
          records.each do |record|
            break if answers.size >= MOST_JUDGED || answers.values.count(true) >= most_visible

            answers[record] = @visibility.visible?(record) unless answers.key?(record)
          end
        end

        #: (Array[untyped]) { (untyped) -> untyped } -> Hash[untyped, Array[untyped]]
        def by_record(entries)
          entries.select { |one| visible?(yield(one)) }.group_by { |one| [yield(one).class, yield(one).id] }
        end

        #: (untyped, untyped, Array[Effects::Change], Array[Effects::Link]) -> Hash[Symbol, untyped]
        def entry(model, id, saves, links)
          lists = links.group_by(&:field).select { |field, same| allows?(model, field, same.fetch(0).name) }
          fields = saves.flat_map { |change| change.values.keys }.uniq.select { |name| allows?(model, name) }
          { model: model.name, id: Records::Value.encode(id), change: Effects::Change.net_kind(saves),
            fields: fields + lists.keys, changes: values(model, id),
            links: lists.transform_values { |same| list(same) }.presence }.compact
        end

        #: (untyped, untyped) -> Hash[String, untyped]?
        def values(model, id)
          @history&.then { |history| History::RecordChange.brief(history.values_of(model, id)).presence }
        end

        #: (Array[Effects::Link]) -> Hash[Symbol, untyped]
        def list(links)
          named, others = links.partition { |link| visible?(link.record) && key_told?(link.record.class) }
          ids = %i[added removed].index_with do |kind|
            named.select { |link| link.kind == kind }.map { |link| Records::Value.encode(link.record.id) }
          end
          others.empty? ? ids : ids.merge(unlisted: others.size)
        end

        #: (untyped) -> bool
        def key_told?(model) = allows?(model, *model.primary_key)

        #: (untyped, *String) -> bool
        def allows?(model, *names) = @secrets.rule.allows?(model, names)
      end
    end
  end
end
