# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Exports
        # Writes an export's rows a batch at a time, from inside the index's CSV download.
        class CsvWriter
          # @rbs @columns: Columns
          # @rbs @csv: Pages::CsvExport
          # @rbs @opened: OpenPage
          # @rbs @readable: ReadableAttributes

          # The admin's own may be that of another encoding.
          BYTE_ORDER_MARK = "\uFEFF"

          attr_reader :count #: Integer

          # With `headers`, it writes those among both the attributes and the block's columns, on the index's own page.
          #: (OpenPage, QueryPlan, ?headers: Array[String]?) -> void
          def initialize(opened, plan, headers: nil)
            @opened = opened
            @readable = plan.readable
            @csv = Pages::CsvExport.new(opened, offered: (true unless headers))
            @columns = Columns.new(@csv, plan, every: !headers.nil?)
            @columns.keep(headers) if headers
            @count = 0
          end

          #: () -> Array[String]
          def left_out = @columns.left_out

          #: () -> String?
          def note = @columns.note

          # The query cache would keep every batch.
          #: (Records::Rows, Array[untyped], untyped, ?lines: OwnLines?) -> void
          def write(rows, order, io, lines: nil)
            io << BYTE_ORDER_MARK unless @opened.registration.config.csv_builder.options[:byte_order_mark].to_s.empty?
            io << HiddenAttributes.core.csv([columns.map(&:header)], columns: columns.map { :text })
            @opened.registration.model.uncached do
              each_batch(rows, order, lines) do |cells|
                @count += cells.size
                io << HiddenAttributes.core.csv(cells, columns: @columns.kinds, secrets: secrets.to_h)
                release
              end
            end
          end

          private

          #: () -> Array[Columns::Column]
          def columns = @columns.all

          #: () -> Secrets
          def secrets = @opened.secrets

          #: (Records::Rows, Array[untyped], OwnLines?) { (Array[Array[untyped]]) -> void } -> void
          def each_batch(rows, order, lines, &block)
            batches = Records::Batches.new(rows, order)
            attributes = columns.filter_map(&:attribute).select(&:in_column?)
            return batches.each_values(attributes, &block) if !lines && rows.plain? && attributes.size == columns.size

            batches.each_records do |records|
              block.call(cells_of(lines ? lines.of(records, first: columns.none?(&:source)) : records))
            end
          end

          # The values come first, because drawing runs the app's code, which may change a record.
          #: (Array[untyped]) -> Array[Array[untyped]]
          def cells_of(records)
            attributes = columns.map(&:attribute)
            cells = records.map do |record|
              attributes.map { |one| @readable.value(one, record) if one && record.has_attribute?(one.name) }
            end
            return cells if columns.none?(&:source)

            @opened.watching_secrets(records) { records.zip(cells) { |record, row| draw(record, row) } }
            @opened.context.collect_secrets(@opened.registration)
            cells
          end

          #: (untyped, untyped) -> void
          def draw(record, row)
            decorated = @opened.controller.apply_decorator(record)
            columns.each_with_index do |column, place|
              source = column.source or next
              secret = secrets.reads.read_in? { row[place] = text_of(@csv.cell(source, decorated)) }
              row[place] = "[FILTERED]" if secret
            end
          end

          # As the browser's file has it, but never an object's insides.
          #: (untyped) -> untyped
          def text_of(value)
            case value
            when String, Numeric, Date, Time, true, false, nil then value.to_s
            else Records::Value.encode(value)
            end
          end

          #: () -> void
          def release
            @opened.context.log.loaded_records.clear
            secrets.release
          end
        end
      end
    end
  end
end
