# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # A column of a table or an export, or a row of an attributes table.
        class Column
          attr_reader :label #: String
          # What it reads from the record. A block has none: `row(:body) { "***" }` names what it hides.
          attr_reader :name #: String?
          attr_reader :title #: String
          attr_reader :block #: untyped
          # The key that its header sorts by.
          attr_accessor :sort_key #: String?
          # What its block does, once that has been tried.
          attr_accessor :use #: Blocks::BlockUse?

          #: (untyped, untyped, ?untyped) -> void
          def initialize(label, data, title = label)
            @label = Html::PageText.of_markup(label.to_s) { nil }
            @name = data.to_s if data in Symbol | String
            @block = data if data.is_a?(Proc)
            @title = title.to_s
          end

          # The name whose value it hands over, with or without a block.
          #: () -> String?
          def handed = name || use&.handed

          # Whether its text adds nothing to these attributes.
          #: (Array[String]) -> boolish
          def redundant?(names) = names.include?(name) || use&.redundant?(names)

          # What is the same for it each time that its page is drawn.
          #: () -> Array[untyped]
          def signature = [label, block&.source_location]

          # Tries its block, which belongs to this Arbre element's page.
          #: (OpenPage, untyped) -> void
          def try_block(opened, table)
            return if block.nil? || block.arity.zero?

            view = table.helpers
            if Admin.own_file?(view.method(:auto_link).source_location&.first)
              Admin.prepend_to(view, Blocks::HelperHooks::AutoLink)
            end
            self.use = Blocks::BlockUse.new(opened, block) do |record|
              cell = Arbre::HTML::Td.new(table.arbre_context)
              result = nil #: untyped
              table.within(cell) { (result = block.call(record)) && nil }
              [result, cell.content]
            end
          end

          # Every name by which it could be known for a secret.
          #: (Registration) -> Array[String]
          def aliases(registration) = [label, *registration.attributes_behind([title, name].compact)]

          #: () -> Column
          def as_block = Column.new(ERB::Util.html_escape(label), nil, name || title)
        end
      end
    end
  end
end
