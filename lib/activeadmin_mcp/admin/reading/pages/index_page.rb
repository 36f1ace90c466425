# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # The layouts that an index page offers: a table, a grid and so on. Only their rows are drawn,
        # and only the cells that are not plain attributes.
        class IndexPage
          # @rbs @columns: Array[Column]?
          # @rbs @config: untyped
          # @rbs @outline: Array[Array[String]?]?
          # @rbs @stock: bool?
          # @rbs @opened: OpenPage

          #: (OpenPage) -> void
          def initialize(opened)
            @opened = opened
            @config = opened.registration.config
          end

          #: () -> bool
          def stock?
            if @stock.nil?
              @stock = presenters.any? { |one| plain_table?(one) } && @opened.stock_template?("index_as_table_default")
            end
            @stock ? true : false
          end

          # Found with no rows, so that a filter can be checked before it is run.
          #: () -> Array[Column]
          def columns
            @columns ||= tables.flat_map do |presenter|
              recorder = ColumnRecorder.new { false }
              recorder.watch { draw_no_rows(presenter) }
              recorder.columns.filter_map do |table, column|
                if outermost?(table)
                  column.tap do
                    column.try_block(@opened, table)
                  end
                end
              end
            end
          end

          # The names whose values its columns draw.
          #: () -> Array[String]
          def handed = outline || columns.filter_map(&:handed)

          # Whether it is known, without drawing it, to have only these attributes.
          #: (Array[String]) -> boolish
          def only?(names) = outline&.then { |listed| (listed - names).empty? }

          # One column for each layout that is no table.
          #: () -> Array[Column]
          def layout_columns
            other_layouts.map { |presenter| Column.new(renderer(presenter).index_name.titleize, nil) }
          end

          # `displays` has the texts of each decorated record. The block says whether a column is wanted.
          #: (Hash[untyped, CellTexts]) { (Column) -> bool } -> void
          def fill(displays, &wanted)
            cells(displays.keys, wanted).each do |_, column, record, cell|
              displays[record]&.add(column.label, cell.content)
            end
            other_layouts.zip(layout_columns) do |presenter, column|
              if column && yield(column)
                displays.each do |record, texts|
                  texts.draw(column.label) do
                    draw(presenter, [record]).to_s
                  end
                end
              end
            end
          end

          private

          #: () -> Array[String]?
          def outline
            (@outline ||= [presenters.then do |all|
              table = all.first if all.one? && renderer(all.first) == ActiveAdmin::Views::IndexAsTable
              Outline.of_index(table.block) if table&.block
            end]).first
          end

          #: () -> Array[untyped]
          def presenters
            declared = @config.page_presenters[:index] or return [ActiveAdmin::PagePresenter.new(as: :table)]
            declared.is_a?(Hash) ? declared.values : [declared]
          end

          #: () -> Array[untyped]
          def other_layouts = presenters.reject { |one| renderer(one) <= ActiveAdmin::Views::IndexAsTable }

          #: (untyped) -> bool
          def plain_table?(presenter) = presenter.block.nil? && renderer(presenter) == ActiveAdmin::Views::IndexAsTable

          # An app's own template may not draw the stock table at all.
          #: () -> Array[untyped]
          def tables
            (presenters - other_layouts).reject { |one| plain_table?(one) && (stock? || !@opened.stock_template?) }
          end

          #: (untyped) -> untyped
          def renderer(presenter)
            kind = presenter[:as] || :table
            kind.is_a?(Class) ? kind : ActiveAdmin::Views.const_get("IndexAs#{kind.to_s.camelize}")
          end

          #: (Array[untyped], untyped) -> Array[untyped]
          def cells(records, wanted)
            uses = columns.to_h { |column| [column.signature, column.use] }
            recorder = ColumnRecorder.new do |table, column|
              column.use = uses[column.signature]
              !outermost?(table) || wanted.call(column)
            end
            recorder.watch { tables.each { |presenter| draw(presenter, records) } }
            recorder.cells.select { |table, *| outermost?(table) }
          end

          # A cell may hold a table of its own, and a layout may draw another of other records.
          #: (untyped) -> bool
          def outermost?(table)
            table.is_a?(ActiveAdmin::Views::IndexAsTable::IndexTableFor) &&
              table.instance_variable_get(:@collection).is_a?(Drawn)
          end

          # A browser gets a blank slate from an empty index, so its block may take rows for granted.
          #: (untyped) -> void
          def draw_no_rows(presenter)
            draw(presenter, [])
          rescue AppError
            raise if @opened.controller.collection.any?
          end

          #: (untyped, Array[untyped]) -> untyped
          def draw(presenter, records)
            view = @opened.controller.view_context
            rows = Drawn.new(records, @opened.controller.get_collection_ivar)
            Arbre::Context.new(view.assigns, view).insert_tag(renderer(presenter), presenter, rows)
          end

          # The records that a layout was given. A block may take them for the page's relation.
          class Drawn < Array #[untyped]
            # @rbs @relation: untyped

            #: (Array[untyped], untyped) -> void
            def initialize(records, relation)
              super(records)
              @relation = relation
            end

            #: (Symbol, *untyped, **untyped) ?{ (*untyped) -> untyped } -> untyped
            def method_missing(name, ...) = respond_to_missing?(name) ? @relation.public_send(name, ...) : super

            #: (Symbol, ?bool) -> bool
            def respond_to_missing?(name, _private = false) = @relation.respond_to?(name)
          end
        end
      end
    end
  end
end
