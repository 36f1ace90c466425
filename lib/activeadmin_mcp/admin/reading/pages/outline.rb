# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # The attributes that a page's block lists, where it does nothing else. Drawing the page to learn that costs as
        # much as the browser's request. The block runs each time, so nothing is remembered of any user.
        module Outline
          # What stands between a block and its table.
          INDEX_METHODS = %i[build table_for column columns selectable_column id_column actions].freeze
          SHOW_METHODS = %i[build main_content resource attributes_table attributes_table_for rows row].freeze

          # What a block runs in. It knows only the words that list attributes, and gives up at any other.
          class Words < BasicObject
            # @rbs @_names: Array[String]

            #: (Array[String]) -> void
            def initialize(names)
              @_names = names
            end

            private

            #: (untyped) -> nil
            def _list(name)
              @_names << (name.is_a?(::Symbol) || name.is_a?(::String) ? name.to_s : method_missing(:name))
              nil
            end

            #: (Symbol, *untyped) -> bot
            def method_missing(_name, *) = ::Kernel.throw(Outline)

            # For `defined?`.
            #: (Symbol, ?bool) -> bot
            def respond_to_missing?(name, _private = false) = method_missing(name)
          end

          # An index's table. The last three draw no attribute.
          class Table < Words
            #: (untyped, ?untyped, **untyped) ?{ (untyped) -> untyped } -> nil
            def column(title, data = nil, **, &block) = _list(block || (data unless data.is_a?(::Hash)) || title)

            #: (*untyped) -> nil
            def selectable_column(*) = nil
            alias id_column selectable_column
            alias actions selectable_column
          end

          # A record's page.
          class Record < Words
            # @rbs @_record: untyped

            #: (Array[String], untyped) -> void
            def initialize(names, record)
              super(names)
              @_record = record
            end

            #: () -> untyped
            def resource = @_record

            #: (*untyped) ?{ (untyped) -> void } -> void
            def attributes_table(*names, &) = attributes_table_for(@_record, *names, &)

            #: (untyped, *untyped) ?{ (untyped) -> void } -> void
            def attributes_table_for(record, *names)
              method_missing(:another) unless record.equal?(@_record)
              rows(*names)
              yield self if ::Kernel.block_given?
            end

            #: (*untyped) -> void
            def rows(*names) = names.each { |name| _list(name) }

            #: (untyped) ?{ (untyped) -> untyped } -> nil
            def row(name, &block) = _list(block || name)
          end

          # Nil unless the block only lists attributes.
          #: (untyped) -> Array[String]?
          def self.of_index(block)
            return unless Catalog.current.once([Outline, :index]) { stock_index? }

            run(block) { |names| [Table.new(names), Table.new(names)] }
          end

          #: (untyped, untyped) -> Array[String]?
          def self.of_show(block, record)
            return unless Catalog.current.once([Outline, :show]) { stock_show? }

            run(block) { |names| [Record.new(names, record), record] }
          end

          # The block gives what the page's runs in, and its argument.
          #: (untyped) { (Array[String]) -> [untyped, untyped] } -> Array[String]?
          def self.run(page)
            names = [] #: Array[String]
            words, argument = yield names
            catch(Outline) { names.tap { words.instance_exec(argument, &page) } }
          rescue AppError
            # The page itself will show whether it raises there too.
            nil
          end

          # An app may have changed a word, to hide what a user must not see.
          #: () -> bool
          def self.stock_index?
            layout = ActiveAdmin::Views::IndexAsTable
            [layout, layout::IndexTableFor].all? { |one| StockMethods.all?(one, INDEX_METHODS) }
          end

          # Or it has given a word to a table of its own. ActiveAdmin 4 runs the block in Arbre's context.
          #: () -> bool
          def self.stock_show?
            page = ActiveAdmin::VERSION.to_i < 4 ? ActiveAdmin::Views::Pages::Show : Arbre::Context
            built = Bytecode.names(page.instance_method(:attributes_table_for))
            [ActiveAdmin::Views::AttributesTable, page].all? { |one| StockMethods.all?(one, SHOW_METHODS) } &&
              (%i[ActiveAdmin Views AttributesTable] - built).empty?
          end

          private_class_method :run, :stock_index?, :stock_show?
        end
      end
    end
  end
end
