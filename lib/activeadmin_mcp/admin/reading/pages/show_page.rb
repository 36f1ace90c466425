# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # One record's show page: its main content and its sidebars, without the layout.
        class ShowPage
          # @rbs @config: untyped
          # @rbs @html: String?
          # @rbs @own_cells: Array[[Column, untyped]]?
          # @rbs @record: untyped
          # @rbs @secrets: Secrets
          # @rbs @sketch: Sketch
          # @rbs @stop: Stop

          #: (Stop) -> bool
          def self.stock?(stop) = !stop.registration.curates?(:show) && stop.stock_template?("show_default")

          #: (Stop, untyped, Secrets) -> void
          def initialize(stop, record, secrets)
            @stop = stop
            @record = record
            @secrets = secrets
            @config = stop.registration.config
            @sketch = Sketch.new { |_, column, records| !secret?(column, records.first) }
          end

          #: () -> bool
          def stock? = ShowPage.stock?(@stop) && RenderCheck.new(@stop.tour, "show").pass?(@stop)

          # The rows that are this record's own. A stock page is not drawn to find them.
          #: () -> Array[Column]
          def columns = own_cells.map(&:first)

          #: (Display, Array[Column]) -> void
          def fill(display, wanted)
            own_cells.each { |column, cell| display.add(column.label, cell.content) if wanted.include?(column) }
          end

          #: () -> String
          def text
            heading = @secrets.reads.unless_read(@record) { title } || @stop.registration.label
            PageText.new("<h1>#{ERB::Util.html_escape(heading)}</h1>#{html}", @secrets).with_sidebars
          end

          private

          #: () -> Array[[Column, untyped]]
          def own_cells
            return [] if stock?

            html
            @own_cells ||= @sketch.cells.filter_map do |_, column, drawn, cell|
              next unless Admin.undecorate(drawn) == @record

              # The page may have put a decorator of its own round the record.
              masked = column.name&.then { |name| Readable.overridden_by?(drawn.class, name) }
              [masked ? column.as_block : column, cell]
            end
          end

          # Left undrawn, since a page may reformat a value so that it cannot be found afterwards.
          #: (Column, untyped) -> bool
          def secret?(column, drawn)
            record = Admin.undecorate(drawn)
            return false unless record.is_a?(ActiveRecord::Base)

            own = @stop.registration.holds?(record.class)
            names = own ? column.aliases(@stop.registration) : [column.title, *column.name]
            @secrets.rule.secret(record.class).intersect?(names)
          end

          #: () -> String
          def html = @html ||= @stop.watching_secrets([@record]) { @sketch.watch { @stop.draw_content } }

          #: () -> String
          def title
            resource = @stop.controller.send(:resource)
            own = @config.get_page_presenter(:show)&.[](:title)
            return @stop.view.render_or_call_method_or_proc_on(resource, own).to_s if own

            @stop.controller.instance_variable_get(:@page_title) || @stop.view.display_name(resource)
          end
        end
      end
    end
  end
end
