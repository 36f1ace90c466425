# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # Notes what ActiveAdmin's tables draw, for this user and these records. It is never kept,
        # because columns vary by user and rows by record.
        class ColumnRecorder
          # @rbs @wanted: untyped

          CURRENT = LocalState.new(:sketch)

          # Prepended to TableFor. A cell that reads a secret is emptied. Outside a call it only calls `super`.
          module Table
            # @rbs @_mcp_column: Column?
            # @rbs @collection: untyped
            # @rbs @resource_class: untyped
            # @rbs @sortable: untyped

            #: (*untyped) ?{ (untyped) -> untyped } -> untyped
            def column(*args, &block)
              recorder = ColumnRecorder.current or return super
              # ActiveAdmin's own blocks draw the checkbox, the id's link and the actions.
              return if block && Admin.own_file?(block.source_location&.first)

              title, data = args.grep_v(Hash)
              label = title.is_a?(Symbol) ? ColumnRecorder.label(@resource_class, title) : title
              column = @_mcp_column = Column.new(label, block || data || title, title)
              column.sort_key = mcp_sort_key(title, data, args.grep(Hash).last.to_h, block)
              super(*args.grep_v(Hash), { sortable: false }, &block) if recorder.draw?(self, column, @collection)
            end

            protected

            #: (untyped, untyped) -> untyped
            def build_table_cell(_column, record)
              reads = SecretReads.current or return super
              cell = nil #: untyped
              secret = reads.read_in? { cell = SecretElements.pause { super } }
              secret ? cell.children.clear : ColumnRecorder.current&.drew(self, @_mcp_column, record, cell)
              cell
            end

            private

            #: (untyped, untyped, Hash[Symbol, untyped], untyped) -> String?
            def mcp_sort_key(title, data, options, block)
              arguments = [title, data || title, @resource_class, options.dup]
              header = ActiveAdmin::Views::TableFor::Column.new(*arguments, &block)
              header.sort_key if @sortable && header.sortable?
            end
          end

          # Prepended to AttributesTable. A row that reads a secret is dropped.
          module Attributes
            # @rbs @collection: untyped
            # @rbs @table: untyped

            #: (*untyped) ?{ (untyped) -> untyped } -> untyped
            def row(*args, &block)
              reads = SecretReads.current or return super
              recorder = ColumnRecorder.current
              title, data = args.grep_v(Hash).first(ActiveAdmin::VERSION.to_i < 4 ? 1 : 2)
              column = Column.new(header_content_for(title), block || data || title, title)
              return @table.children if recorder && !recorder.draw?(self, column, @collection)

              result = nil #: untyped
              secret = reads.read_in? { result = SecretElements.pause { super } }
              secret ? @table.children.pop : mcp_note_row(recorder, column)
              result
            end

            private

            #: (ColumnRecorder?, Column) -> untyped
            def mcp_note_row(recorder, column)
              @table.children.last.tap do |drawn|
                @collection.zip(drawn.children.drop(1)) { |record, cell| recorder&.drew(self, column, record, cell) }
              end
            end
          end

          # Each column that was reached, with its table.
          attr_reader :columns #: Array[[untyped, Column]]
          # Each cell that was drawn: its table, column, record and Arbre element.
          attr_reader :cells #: Array[[untyped, Column, untyped, untyped]]

          #: () -> ColumnRecorder?
          def self.current = CURRENT.value

          #: (untyped, Symbol | String) -> String
          def self.label(model, name)
            default = name.to_s.titleize
            model.respond_to?(:human_attribute_name) ? model.human_attribute_name(name, default:) : default
          end

          # The block is given a table, a column and their records, and says whether to draw it.
          #: () { (untyped, Column, untyped) -> boolish } -> void
          def initialize(&wanted)
            @wanted = wanted
            @columns = []
            @cells = []
          end

          #: [T] () { () -> T } -> T
          def watch(&) = CURRENT.with(self, &)

          #: (untyped, Column, untyped) -> untyped
          def draw?(table, column, records)
            columns << [table, column]
            @wanted.call(table, column, records)
          end

          #: (untyped, Column?, untyped, untyped) -> void
          def drew(table, column, record, cell)
            cells << [table, column, record, cell] if column
          end
        end
      end
    end
  end
end
