# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A watch on the secret attributes of records. Text that was made while one was read may hold it in any shape, which
    # no search for its value would find.
    class SecretReads
      # @rbs @catalog: Catalog
      # @rbs @count: Integer
      # @rbs @names: Hash[untyped, Array[String]]
      # @rbs @read: Set[untyped]
      # @rbs @records: Hash[untyped, [untyped, Array[Symbol]]]
      # @rbs @released: untyped
      # @rbs @variable_lists: Hash[Array[Symbol], Array[Symbol]]
      # @rbs @rule: HiddenAttributes
      # @rbs @watched_of: Hash[Effects::Log, Integer]

      CURRENT = LocalState.new(:secret_reads)

      # Extends one record's attribute set, so that no other record in the app is slowed.
      module Attributes
        #: (String) ?{ (String) -> untyped } -> untyped
        def fetch_value(name)
          SecretReads.current&.note(self, name)
          super
        end

        #: (String) -> untyped
        def [](name)
          SecretReads.current&.note(self, name)
          super
        end

        #: () -> untyped
        def values_before_type_cast
          SecretReads.current&.note(self, nil)
          super
        end
      end

      # Prepended to Active Record's relations, which can give a value without a record.
      module Relations
        #: (*untyped) -> untyped
        def pluck(*columns)
          SecretReads.current&.note_columns(self, columns)
          super
        end

        #: (untyped, untyped) -> untyped
        def calculate(operation, column)
          SecretReads.current&.note_columns(self, [column]) unless operation.to_s == "count"
          super
        end
      end

      #: () -> SecretReads?
      def self.current = CURRENT.value

      #: (Catalog, HiddenAttributes) -> void
      def initialize(catalog, rule)
        @catalog = catalog
        @rule = rule
        @count = 0
        @records = {}.compare_by_identity
        @read = Set.new.compare_by_identity
        @names = {}
        @watched_of = {}
        @variable_lists = {}
      end

      # Watches these records, those that the call has loaded, and any that the block loads.
      #: [T] (Array[untyped]) { () -> T } -> T
      def watch(records, &)
        log = Effects::Log.current || Effects::Log.new
        outer = log.load_listener
        begin
          (records + log.loaded_records.drop(@watched_of.fetch(log, 0))).each { |record| add(record) }
          log.load_listener = method(:add)
          log.watch { CURRENT.with(self, &) }
        ensure
          @watched_of[log] = log.loaded_records.size
          log.load_listener = outer
        end
      end

      # Whether the block reads a secret, from inside a `watch`. That does not count against any block round it.
      #: () { () -> void } -> bool
      def read_in?
        forget_memos
        before = @count
        yield
        (@count > before).tap { @count = before }
      end

      # What the block makes of a record, or nil if that took a secret.
      #: [T] (untyped) { () -> T } -> T?
      def unless_read(record)
        made = nil #: untyped
        made unless watch([record]) { read_in? { made = yield } }
      end

      # Without a `name`, all of them were read.
      #: (untyped, String?) -> void
      def note(attributes, name)
        record, = watched(attributes)
        return unless record && (name.nil? || names_of(record.class).include?(name))

        @count += 1
        @read << attributes
      end

      #: (untyped, Array[untyped]) -> void
      def note_columns(relation, columns)
        words = columns.flat_map { |column| (column.try(:to_sql) || column.try(:name) || column).to_s.scan(/\w+/) }
        joined = @catalog.registrations.select { |one| one.active_record? && words.include?(one.model.table_name) }
        @count += 1 if [relation.klass, *joined.map(&:model)].any? { |model| names_of(model).intersect?(words) }
      end

      # Lets the records that were watched be collected. Any that the app keeps are watched still.
      #: () -> void
      def release
        forget_memos
        released = @released ||= ObjectSpace::WeakMap.new
        @records.each do |attributes, (record, before)|
          released[attributes] = record
          released[record] = @variable_lists[before] ||= before
        end
        [@records, @watched_of].each(&:clear)
      end

      private

      # The record, and the instance variables that it had.
      #: (untyped) -> untyped
      def watched(attributes)
        @records[attributes] || @released&.[](attributes)&.then { |record| [record, @released[record]] }
      end

      # With the stores that have a secret key.
      #: (untyped) -> Array[String]
      def names_of(model)
        stores = @names[model] ||=
          model.stored_attributes.select { |_, keys| @rule.secret?(model, keys.map(&:to_s)) }.keys.map(&:to_s)
        stores.empty? ? @rule.secret(model) : @rule.secret(model) | stores
      end

      #: (untyped) -> void
      def add(given)
        record = Admin.undecorate(given)
        return unless record.is_a?(ActiveRecord::Base) && names_of(record.class).any?

        attributes = record.instance_variable_get(:@attributes)
        return if attributes.frozen?

        @records[Admin.prepend_to(attributes, Attributes)] ||= [record, record.instance_variables]
      end

      # A record may have kept what it made of a secret, and would give that again without a read.
      #: () -> void
      def forget_memos
        @read.each do |attributes|
          record, before = watched(attributes)
          memos = (record.instance_variables - before).grep_v(/\A@(?:_|mutations_|errors\z|association_cache\z)/)
          memos.each { |name| record.remove_instance_variable(name) }
        end.clear
      end
    end
  end
end
