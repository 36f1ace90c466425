# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # The RecordChanges of one execution, with the values that its caller could read just afterwards.
      class ChangeLog
        # @rbs @context: CallContext
        # @rbs @databases: Hash[untyped, String]
        # @rbs @facts: Hash[untyped, Hash[Symbol, untyped]]
        # @rbs @log: Effects::Log
        # @rbs @registration: Registration
        # @rbs @values: Hash[untyped, Hash[String, untyped]]

        # Of a resource's records, those past this have only the values that its index shows.
        MOST_PAGES = 25
        MOST_NAMED = 50

        # The records that the call was for.
        attr_reader :subjects #: Array[untyped]

        #: (CallContext, Registration, Effects::Log) -> void
        def initialize(context, registration, log)
          @context = context
          @registration = registration
          @log = log
          @subjects = []
          @databases = {}
          @facts = Hash.new { |all, identity| all[identity] = {} }
          @values = {}
        end

        # Runs a body that is for `subjects`, and notes what only its visit can tell.
        #: (Controller, Registration, Array[untyped]) { () -> void } -> void
        def follow(controller, registration, subjects)
          # A comment is sent to another resource than its record's.
          @registration = registration
          @subjects = subjects
          yield
        ensure
          note_circumstances(controller)
        end

        # Adds to what is kept of a record that the call was for. Any `changes` must be readable.
        #: (untyped, ?changes: Hash[String, untyped]?, **untyped) -> void
        def note(record, changes: nil, **facts)
          @subjects |= [record]
          @facts[identity(record)].merge!(facts)
          return unless changes

          # An undo has earlier values too.
          undo = facts[:undo].to_h
          parts = [changes, undo["attributes"].to_h.transform_values { |old| [old] }, undo["children"].to_h]
          @values[identity(record)], earlier, children = RecordChange.conceal(parts, @context.rule(@registration))
          undo.merge!("attributes" => earlier.to_h.transform_values(&:first), "children" => children) if undo.any?
        end

        # Opens the pages that say which values may be told. One that fails must not turn a write into a failure.
        #: () -> void
        def read_values
          raw = saves.except(*@values.keys).filter_map { |found, changes| raw_change(found, changes) }.to_h
          read = ChangeReader.read(@context, raw.values, most_pages: MOST_PAGES)
          raw.keys.zip(read) { |found, one| @values[found] = one.told.changes if one }
        rescue Refusal
          nil
        end

        #: (untyped, untyped) -> Hash[String, untyped]
        def values_of(model, id) = @values.fetch([model.base_class, id], {})

        # For a body whose transaction was rolled back after its values were noted.
        #: () -> void
        def forget_unsaved
          standing = saves.keys
          @values.slice!(*standing)
          @facts.except(*standing).each_value { |facts| facts.delete(:undo) }
        end

        # The block says whether the caller may be told of a record. Only a deleted one cannot be checked later.
        #: () { (untyped) -> bool } -> Array[RecordChange]
        def to_a
          saved = saves
          meant = @subjects.to_set { |record| identity(record) }
          records = @subjects + saved.values.map { |changes| changes.fetch(0).record }
          records.uniq { |record| identity(record) }.filter_map do |record|
            subject = meant.include?(identity(record))
            kind = kind_of(record, saved[identity(record)])
            change_of(record, kind:, subject: subject || nil) if subject || kind != "deleted" || yield(record)
          end
        end

        private

        #: (untyped) -> Array[untyped]
        def identity(record) = [record.class.base_class, record.id]

        #: () -> Hash[untyped, Array[Effects::Change]]
        def saves = @log.changes.select { |change| change.record.id }.group_by { |change| identity(change.record) }

        #: (untyped, Array[Effects::Change]?) -> String?
        def kind_of(record, changes)
          changes ? Effects::Change.net_kind(changes).to_s : ("updated" if @values[identity(record)].present?)
        end

        #: (untyped, **untyped) -> RecordChange?
        def change_of(record, **facts)
          registration = registration_of(record.class) or return
          RecordChange.of(registration, record, **facts, changes: @values[identity(record)].presence,
                                                         database: @databases[record.class.base_class],
                                                         **@facts.fetch(identity(record), {}))
        end

        #: (untyped) -> Registration?
        def registration_of(model)
          return @registration if @registration.active_record? && @registration.holds?(model) && !@registration.hidden?

          @context.once([self, model]) do
            @context.catalog.registrations_of(model).find do |one|
              one.namespace.equal?(@registration.namespace) && @context.agent.reaches?(one)
            end
          end
        end

        # Nil where there is no value to ask about.
        #: (untyped, Array[Effects::Change]) -> [untyped, RecordChange]?
        def raw_change(found, changes)
          record = changes.fetch(0).record
          return if Effects::Change.net_kind(changes) == :deleted

          pairs = Effects::Change.net_values(changes).filter_map do |name, pair|
            attribute = column(record.class, name)
            [name, pair.map { |value| attribute.encode(value) }] if attribute
          end
          change = change_of(record)&.with(changes: pairs.to_h, raw: true) if pairs.any?
          [found, change] if change
        end

        # Nil for what is not worth telling, or has a reader of the app's.
        #: (untyped, String) -> Records::Attribute?
        def column(model, name)
          @context.once([self, model, name]) do
            next if [*model.primary_key, *Records::Stored.stamps(model)].include?(name)

            attribute = Records::Attribute.new(model, name)
            attribute if attribute.stored? && @context.rule(@registration).allows?(model, [name])
          end
        end

        # The body may have left its transaction broken.
        #: (Controller) -> void
        def note_circumstances(controller)
          records = @log.changes.map(&:record)
          (@subjects + records).map { |record| record.class.base_class }.uniq.each do |model|
            @databases[model] = Records::Stored.database(model)
          end
          parent_id = UrlIds.new(@registration).unreadable_parent_id(controller)
          @subjects.each { |record| note(record, parent_id:) } if parent_id
          name_deleted(controller, records.select(&:destroyed?) & @subjects)
        rescue AppError => e
          AppError.expect(e)
        end

        #: (Controller, Array[untyped]) -> void
        def name_deleted(controller, records)
          names = RecordNames.new(controller, @registration) if records.any?
          records.first(MOST_NAMED).each { |record| note(record, name: names&.shown(record)) }
        end
      end
    end
  end
end
