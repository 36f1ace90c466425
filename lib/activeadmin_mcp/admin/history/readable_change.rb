# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # A RecordChange, as far as the pages that have been opened for it let this user read it now.
      class ReadableChange
        # @rbs @change: RecordChange
        # @rbs @found: bool
        # @rbs @told: Hash[String, untyped]

        FILTERED = "[FILTERED]"

        # Nil where the primary key is a secret.
        attr_reader :id #: untyped
        attr_accessor :label #: String?
        attr_reader :url #: String?

        #: (RecordChange) -> void
        def initialize(change)
          @change = change
          @found = false
          @told = {}
        end

        #: () -> RecordChange
        def stored = @change

        #: () -> bool
        def found? = @found

        # The names that no page has vouched for yet.
        #: () -> Array[String]
        def untold = @change.changes.keys - @told.keys

        # The change with only what may be told.
        #: () -> RecordChange
        def told
          pairs = @change.changes.to_h do |name, (_, to)|
            [name, @told[name] || ([FILTERED, given(to)] if @change.given?)]
          end
          @change.with(changes: pairs.compact, raw: nil)
        end

        # Takes the told values, once their secrets are out.
        #: (Hash[String, untyped]) -> void
        def keep_to(pairs) = @told = pairs

        # For a record that is gone, or is yet to be created.
        #: (untyped) -> void
        def accept(id)
          @found = true
          @id = id
          @told = @change.changes if @change.key.nil?
        end

        # From inside a page's visit.
        #: (untyped, Reading::ReadableAttributes, ?String) -> void
        def read(record, readable, database = Records::Stored.database(record.class))
          return unless [nil, database].include?(@change.database)

          accept((Records::Value.encode(record.id) if (Array(record.class.primary_key) - readable.names).empty?))
          (untold & readable.names).each do |name|
            stored = readable.attribute(name).stored?
            tell(name) if stored || drawn_alike?(name, readable.values(record, [name])[name])
          end
        end

        #: (String?, String?) -> void
        def name_as(label, url)
          @label ||= label
          @url = url if @url.nil?
        end

        #: (Forms::Fieldset) -> void
        def read_form(fieldset)
          names = untold
          fieldset.fields.each { |field| tell(field.name) if names.include?(field.name) && shows?(field) }
          return if @change.raw?

          fieldset.groups.select { |group| names.include?(group.param) && group.told? }.each do |group|
            @told[group.param] = @change.changes.fetch(group.param).map { |rows| told_in(group, rows) }
          end
        end

        private

        # A list that is added to has its stored items too.
        #: (untyped) -> untyped
        def given(value) = value.is_a?(Array) && value.grep_v(Hash).any? ? FILTERED : value

        #: (String) -> void
        def tell(name) = @told[name] = @change.changes.fetch(name)

        # An empty input does not show whether it would mask a value.
        #: (Forms::Field) -> boolish
        def shows?(field)
          return field.rules.tells?(field.storage) if field.input.kind == :file && !@change.raw?
          return false unless field.told?
          return field.value.known? && !field.value.stored.nil? if @change.raw?

          overridden = field.storage.is_a?(Records::FieldStorage::Accessor) && field.storage.column
          (field.value.known? && !overridden) ||
            drawn_alike?(field.name, Forms::FieldDescription.new(field).value[:current])
        end

        # A reader of the app's may have come to mask what it then showed whole, unless it still gives one of the two
        # values.
        #: (String, untyped) -> bool
        def drawn_alike?(name, present)
          !@change.raw? && @change.changes.fetch(name).include?(JSON.parse(Core.encode([present])).first)
        end

        #: (Forms::NestedFields, untyped) -> untyped
        def told_in(group, rows)
          return rows.map { |row| told_in(group, row) } if rows.is_a?(Array)

          rows.is_a?(Hash) ? told_in_row(group, rows) : rows
        end

        #: (Forms::NestedFields, Hash[String, untyped]) -> Hash[String, untyped]
        def told_in_row(group, row)
          fieldsets = group.rows + group.templates
          inner = fieldsets.flat_map(&:groups).select { |one| one.told? && row.key?(one.param) }.index_by(&:param)
          row.slice("id", "_destroy", *fieldsets.flat_map(&:fields).select(&:told?).map(&:name))
             .merge(inner.transform_values { |one| told_in(one, row[one.param]) })
        end
      end
    end
  end
end
