# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Exports
        # The columns of an export: those of the app's `csv` block, or else the readable attributes.
        class Columns
          # @rbs @csv: Pages::CsvExport
          # @rbs @plan: QueryPlan
          # @rbs @readable: ReadableAttributes

          UNREADABLE = "The browser's CSV has more columns, which the index does not show as values. " \
                       "`mcp reveal:` or a `csv` block adds those of left_out."

          # It has the `attribute` whose value it gives, or else the `source` in the block that makes its text.
          class Column
            attr_reader :header #: String
            attr_reader :attribute #: Records::Attribute?
            attr_reader :source #: Pages::Column?

            #: (String, Records::Attribute?, ?Pages::Column?) -> void
            def initialize(header, attribute, source = nil)
              @header = header
              @attribute = attribute
              @source = source
            end
          end

          attr_reader :all #: Array[Column]

          # With `every`, it has both the attributes and the block's.
          #: (Pages::CsvExport, QueryPlan, ?every: bool) -> void
          def initialize(csv, plan, every: false)
            @csv = csv
            @plan = plan
            @readable = plan.readable
            own = csv.columns.filter_map { |source| from_block(source) }
            @all = plan.chosen? || csv.columns.empty? ? attributes + drawn(own) : own
            @all = attributes + own if every
            raise Refusal.new(:not_available, "This export has no column that may be read. Give fields.") if @all.empty?
          end

          #: (Array[String]) -> void
          def keep(headers) = @all.select! { |column| headers.include?(column.header) }

          # The columns of the browser's file that are closed: the block's by their headers, and else by name.
          #: () -> Array[String]
          def left_out = @plan.chosen? ? [] : @csv.columns.map(&:label) - all.map(&:header) + unreadable

          #: () -> String?
          def note = (UNREADABLE if unreadable.any?)

          # As the core names them.
          #: () -> Array[Symbol]
          def kinds
            all.map do |column|
              next :text if column.source

              @readable.registration.reveal.include?(column.attribute&.name) ? :revealed : :value
            end
          end

          private

          # What only the stock file has. `only:` and `hide:` are the developer's own choice, and are not named.
          #: () -> Array[String]
          def unreadable = @csv.stock? && !@plan.chosen? ? @readable.unshown : []

          #: () -> Array[Column]
          def attributes = @plan.fields.map { |name| Column.new(name, @readable.attributes.fetch(name)) }

          #: (Pages::Column) -> Column?
          def from_block(source)
            attribute = @readable.attributes[source.name.to_s]
            return Column.new(source.label, attribute) if attribute

            return unless source.redundant?(@readable.names) || @readable.displayed([source]).any?

            Column.new(source.label, nil, source)
          end

          # Those that `fields` asks for by their labels.
          #: (Array[Column]) -> Array[Column]
          def drawn(own)
            texts = own.select(&:source)
            labels = @plan.labels or return texts
            missing = labels - texts.map(&:header)
            return texts.select { |column| labels.include?(column.header) } if missing.empty?

            problems = missing.map { |label| "fields: #{label.to_json} is only on the page. Use query." }
            raise Refusal.invalid_arguments(problems)
          end
        end
      end
    end
  end
end
