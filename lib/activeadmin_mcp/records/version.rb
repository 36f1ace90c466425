# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A record's `version`: the digest of its columns, then which of its lists and children are covered, and
    # their digest. It says itself what it covers, so it can be checked without the form.
    class Version
      # @rbs @model: untyped
      # @rbs @names: Array[String]?

      # The part that any two versions of a record share while its columns are the same.
      #: (String) -> String
      def self.columns_part(version) = version.strip.downcase[/[^-]*/].to_s

      # Raises unless the record is still at that version, if one is given.
      #: (untyped, untyped, String?) -> void
      def self.check(model, record, version)
        return if version.nil? || new(model).current?(record, version)

        raise Refusal.new(:conflict, "The record has changed since that version was read. Nothing was run. " \
                                     "Call show, and decide again.")
      end

      #: (untyped) -> void
      def initialize(model)
        @model = model
      end

      # The params that could be covered.
      #: () -> Array[String]
      def names
        @names ||= (FieldStorage.writers(@model) - @model.attribute_names - @model.attribute_aliases.keys +
                    @model.nested_attributes_options.keys.map { |name| "#{name}_attributes" }).sort
      end

      # Nil for a record without a row or a key.
      #: (untyped, Array[String]) -> String?
      def of(record, params)
        columns = Stored.version(record) or return
        return columns if params.empty?

        lists = lists(record, params)
        return columns if lists.empty?

        positions = lists.keys.sum { |name| 1 << names.index(name).to_i }
        [columns, positions.to_s(36), Signature.of("version", Core.encode(lists))[0, 16]].join("-")
      end

      #: (untyped, String) -> bool
      def current?(record, version)
        given = version.strip.downcase
        positions = given.split("-")[1].to_s[0, 1000].to_s.to_i(36)
        given == of(record, positions.zero? ? [] : names.select.with_index { |_, index| positions[index] == 1 })
      end

      private

      #: (untyped, Array[String]) -> Hash[String, untyped]
      def lists(record, params)
        copy = Stored.copy(record) or return {}
        @model.uncached { (names & params).index_with { |name| content(copy, name) }.compact }
      end

      # Nil for what is no list. Such a reader may give another value each time, or in each locale.
      #: (untyped, String) -> untyped
      def content(record, name)
        link = name.delete_suffix("_attributes")
        return ChildDigests.of(record, link).sort if @model.nested_attributes_options.key?(link.to_sym)

        storage = FieldStorage.of(@model, name)
        value = storage.read(record)
        return [value] if storage.is_a?(FieldStorage::RichText)

        value.sort_by(&:to_s) if value.is_a?(Array)
      end
    end
  end
end
