# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A watch on the secret attributes of loaded records. Text that was made while one was read may hold it in any
    # shape, which no search for its value would find.
    class SecretReads
      # @rbs @count: Integer
      # @rbs @models: Hash[untyped, untyped]
      # @rbs @rule: AttributeRule
      # @rbs @watched_of: Hash[Effects::Log, Integer]

      KEY = :activeadmin_mcp_secret_reads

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

      #: () -> SecretReads?
      def self.current = ActiveSupport::IsolatedExecutionState[KEY]

      #: (AttributeRule) -> void
      def initialize(rule)
        @rule = rule
        @count = 0
        @models = {}.compare_by_identity
        @watched_of = {}
      end

      # Watches these records, those that the call has loaded, and any that the block loads.
      #: [T] (Array[untyped]) { () -> T } -> T
      def watch(records, &)
        log = Effects::Log.current || Effects::Log.new
        outer = log.load_listener
        begin
          (records + log.loaded_records.drop(@watched_of.fetch(log, 0))).each { |record| add(record) }
          log.load_listener = method(:add)
          log.watch { Marker.with(KEY, self, &) }
        ensure
          @watched_of[log] = log.loaded_records.size
          log.load_listener = outer
        end
      end

      # Whether the block reads a secret, from inside a `watch`. That does not count against any block round it.
      #: () { () -> void } -> bool
      def read_in?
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
        model = @models[attributes] or return
        @count += 1 if name.nil? || @rule.secret(model).include?(name)
      end

      private

      #: (untyped) -> void
      def add(given)
        record = Admin.undecorate(given)
        return unless record.is_a?(ActiveRecord::Base) && @rule.secret(record.class).any?

        attributes = record.instance_variable_get(:@attributes)
        @models[attributes.extend(Attributes)] = record.class unless attributes.frozen?
      end
    end
  end
end
