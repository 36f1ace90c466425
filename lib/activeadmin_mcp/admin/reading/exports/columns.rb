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

          # The headers of the block's columns that are closed.
          #: () -> Array[String]
          def left_out = @plan.chosen? ? [] : @csv.columns.map(&:label) - all.map(&:header)

          # As the core names them.
          #: () -> Array[Symbol]
          def kinds
            all.map do |column|
              next :text if column.source

              @readable.registration.reveal.include?(column.attribute&.name) ? :revealed : :value
            end
          end

          private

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
