# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Records as a result holds them: their attributes, the text that is drawn for them, and what they include.
      class RecordPresenter
        # @rbs @plan: QueryPlan
        # @rbs @readable: ReadableAttributes
        # @rbs @opened: OpenPage

        # In a list of records. A longer one is cut.
        LONGEST_LISTED_TEXT = 1000

        #: (OpenPage, QueryPlan) -> void
        def initialize(opened, plan)
          @opened = opened
          @plan = plan
          @readable = plan.readable
        end

        # The block fills in each record's texts from the pages. `most` bounds each included list.
        #: (Array[untyped], most: Integer) { (Hash[untyped, Pages::CellTexts]) -> void } -> Array[Hash[String, untyped]]
        def present(records, most:, &fill)
          # First, because drawing runs the app's code, which may change a record.
          rows = @readable.rows(records, @plan.fields)
          if @plan.display?
            rows.zip(displays(records, &fill)) { |row, texts| row[@readable.display_key] = texts if texts&.any? }
          end
          @plan.includes.each do |association|
            # One more than is given, by which the core knows that the list is cut.
            rows.zip(association.read(records, most: most + 1)) { |row, found| row[association.name] = found }
          end
          rows
        end

        #: () -> Hash[Symbol, untyped]
        def layout = @readable.layout.merge(included: @plan.includes.to_h { |one| [one.name, one.layout] })

        private

        #: (Array[untyped]) { (Hash[untyped, Pages::CellTexts]) -> void } -> Array[Hash[String, String]]
        def displays(records)
          all = records.each_with_object({}.compare_by_identity) { |record, found| found[record] = Pages::CellTexts.new(@opened.secrets) }
          @opened.watching_secrets(records) do
            yield all
            add_decorated(all) if @readable.everything?
          end
          texts = all.values.map { |one| @plan.labels&.then { |labels| one.to_h.slice(*labels) } || one.to_h }
          # A block can draw a secret of any record that was loaded for it.
          @opened.context.collect_secrets(@opened.registration) if texts.any?(&:any?)
          texts
        end

        # What a stock page would draw in the place of each attribute that the decorator overrides.
        #: (Hash[untyped, Pages::CellTexts]) -> void
        def add_decorated(displays)
          model = @opened.registration.model
          columns = @readable.decorated.map { |name| Pages::Column.new(Pages::ColumnRecorder.label(model, name), name, name) }
          @readable.displayed(columns).product(displays.keys) do |column, record|
            decorated = @opened.controller.apply_decorator(record)
            displays.fetch(record).draw(column.label) do
              cell = Arbre::Context.new({}, @opened.view)
              cell.text_node(cell.helpers.format_attribute(decorated, column.name))
              cell.to_s
            end
          end
        end
      end
    end
  end
end
