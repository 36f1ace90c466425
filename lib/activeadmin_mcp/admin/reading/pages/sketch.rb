# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # Notes what ActiveAdmin's tables draw, for this user and these records. It is never kept,
        # because columns vary by user and rows by record.
        class Sketch
          # @rbs @wanted: untyped

          KEY = :activeadmin_mcp_sketch

          # Prepended to TableFor. A cell that reads a secret is emptied. Outside a call it only calls `super`.
          module Table
            # @rbs @_mcp_column: Column?
            # @rbs @collection: untyped
            # @rbs @resource_class: untyped

            #: (*untyped) ?{ (untyped) -> untyped } -> untyped
            def column(*args, &block)
              sketch = Sketch.current or return super
              # ActiveAdmin's own blocks draw the checkbox, the id's link and the actions.
              return if block && Admin.own_file?(block.source_location&.first)

              title, data = args.grep_v(Hash)
              label = title.is_a?(Symbol) ? Sketch.label(@resource_class, title) : title
              column = @_mcp_column = Column.new(label, block || data || title, title)
              super(*args.grep_v(Hash), { sortable: false }, &block) if sketch.draw?(self, column, @collection)
            end

            protected

            #: (untyped, untyped) -> untyped
            def build_table_cell(_column, record)
              reads = SecretReads.current or return super
              cell = nil #: untyped
              secret = reads.read_in? { cell = super }
              secret ? cell.children.clear : Sketch.current&.drew(self, @_mcp_column, record, cell)
              cell
            end
          end

          # Prepended to AttributesTable. A row that reads a secret is dropped.
          module Attributes
            # @rbs @collection: untyped
            # @rbs @table: untyped

            #: (*untyped) ?{ (untyped) -> untyped } -> untyped
            def row(*args, &block)
              reads = SecretReads.current or return super
              sketch = Sketch.current
              title, data = args.grep_v(Hash).first(ActiveAdmin::VERSION.to_i < 4 ? 1 : 2)
              column = Column.new(header_content_for(title), block || data || title, title)
              return if sketch && !sketch.draw?(self, column, @collection)

              reads.read_in? { super } ? @table.children.pop && nil : mcp_note_row(sketch, column)
            end

            private

            #: (Sketch?, Column) -> untyped
            def mcp_note_row(sketch, column)
              @table.children.last.tap do |drawn|
                @collection.zip(drawn.children.drop(1)) { |record, cell| sketch&.drew(self, column, record, cell) }
              end
            end
          end

          # Each column that was reached, with its table.
          attr_reader :columns #: Array[[untyped, Column]]
          # Each cell that was drawn: its table, column, record and Arbre element.
          attr_reader :cells #: Array[[untyped, Column, untyped, untyped]]

          #: () -> Sketch?
          def self.current = ActiveSupport::IsolatedExecutionState[KEY]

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
          def watch(&) = Marker.with(KEY, self, &)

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
