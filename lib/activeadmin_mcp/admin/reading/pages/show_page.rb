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
          # @rbs @stock: Array[bool]?
          # @rbs @secrets: Secrets
          # @rbs @recorder: ColumnRecorder
          # @rbs @opened: OpenPage

          #: (OpenPage) -> bool
          def self.stock?(opened) = !opened.registration.curates?(:show) && opened.stock_template?("show_default")

          # The app's own.
          #: (Registration) -> Array[untyped]
          def self.sidebars(registration)
            registration.config.sidebar_sections.select do |section|
              section.display_on?(:show) && !Admin.own_file?(section.block&.source_location&.first)
            end
          end

          # Whether a sidebar may refuse some records.
          #: (Registration) -> bool
          def self.guarded?(registration)
            sidebars(registration).any? do |section|
              Bytecode.calls(section.block).intersect?(%i[raise authorize! authorize])
            end
          end

          #: (OpenPage, untyped, Secrets) -> void
          def initialize(opened, record, secrets)
            @opened = opened
            @record = record
            @secrets = secrets
            @config = opened.registration.config
            @recorder = ColumnRecorder.new { |_, column, records| !secret?(column, records.first) }
          end

          # A sidebar may raise for one record and not for the next.
          #: () -> bool
          def stock?
            # A presenter may put values of its own in the place of the record's.
            return false unless Admin.undecorate(@opened.controller.resource).is_a?(ActiveRecord::Base)

            check = RenderCheck.new(@opened.opener, "show")
            each = ShowPage.sidebars(@opened.registration).any?
            (@stock ||= [ShowPage.stock?(@opened) && (each ? check.renders?(@opened) : check.pass?(@opened))]).any?
          end

          # The rows that are this record's own. A stock page is not drawn to find them.
          #: () -> Array[Column]
          def columns = own_cells.map(&:first)

          # The stored attributes that it lists, if it does nothing else and so need not be drawn for each record.
          #: () -> Array[String]
          def listed
            block = @config.get_page_presenter(:show)&.block
            return [] unless block && @opened.controller.resource.equal?(@record)

            names = Outline.of_show(block, @record)
            names && plain?(names) ? names - @secrets.rule.secret(@record.class) : []
          end

          #: (CellTexts, Array[Column]) -> void
          def fill(display, wanted)
            own_cells.each { |column, cell| display.add(column.label, cell.content) if wanted.include?(column) }
          end

          #: () -> String
          def text
            heading = @secrets.reads.unless_read(@record) { title } || @opened.registration.label
            Html::PageText.new("<h1>#{ERB::Util.html_escape(heading)}</h1>#{html}", @secrets).with_sidebars
          end

          # Of its links, images and other media.
          #: () -> Array[String]
          def addresses
            stock? ? [] : Nokogiri::HTML5.fragment(html).xpath(".//@href | .//@src | .//object/@data").map(&:value)
          end

          private

          # Whether nothing on it could raise for one record and not for the next.
          #: (Array[String]) -> bool
          def plain?(names)
            model = @record.class
            names.all? { |name| @record.has_attribute?(name) && Records.generated?(model, name) } &&
              ShowPage.sidebars(@opened.registration).empty? && @opened.stock_template? &&
              RenderCheck.new(@opened.opener, "show").pass?(@opened)
          end

          #: () -> Array[[Column, untyped]]
          def own_cells
            return [] if stock?

            html
            @own_cells ||= @recorder.cells.filter_map do |table, column, drawn, cell|
              next unless Admin.record_in(drawn, @opened.registration.model) == @record

              # The page may have put a decorator of its own round the record.
              masked = column.name&.then { |name| ReadableAttributes.overridden_by?(drawn.class, name) }
              column.try_block(@opened, table) if drawn.instance_of?(@opened.controller.apply_decorator(@record).class)
              [masked ? column.as_block : column, cell]
            end
          end

          # Left undrawn, since a page may reformat a value so that it cannot be found afterwards.
          #: (Column, untyped) -> bool
          def secret?(column, drawn)
            record = Admin.record_in(drawn, @opened.registration.model)
            return false unless record.is_a?(ActiveRecord::Base)

            own = @opened.registration.holds?(record.class)
            names = own ? column.aliases(@opened.registration) : [column.title, *column.name]
            @secrets.rule.secret(record.class).intersect?(names)
          end

          #: () -> String
          def html
            @html ||= @opened.watching_secrets([@record]) do
              SecretElements.during(@secrets.reads) { @recorder.watch { @opened.draw_content } }
            end
          end

          #: () -> String
          def title
            resource = @opened.controller.resource
            own = @config.get_page_presenter(:show)&.[](:title)
            return @opened.view.render_or_call_method_or_proc_on(resource, own).to_s if own

            @opened.controller[:page_title] || @opened.view.display_name(resource)
          end
        end
      end
    end
  end
end
