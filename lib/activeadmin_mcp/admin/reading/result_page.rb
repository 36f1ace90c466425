# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # One page of a query's rows. No record is built where the columns hold all that is given of it.
      class ResultPage
        # @rbs @attributes: Array[Records::Attribute]
        # @rbs @found: Array[untyped]
        # @rbs @from_columns: bool
        # @rbs @index: Index
        # @rbs @limit: Integer
        # @rbs @matching: Records::Rows
        # @rbs @offset: Integer
        # @rbs @plan: QueryPlan
        # @rbs @presenter: RecordPresenter

        # What a relation's records come through.
        LOADERS = %i[to_a to_ary records load].freeze

        #: (Index, QueryPlan, offset: Integer, limit: Integer) -> void
        def initialize(index, plan, offset:, limit:)
          @index = index
          @plan = plan
          @offset = offset
          @limit = limit
          @presenter = RecordPresenter.new(index.opened, plan)
          @attributes = plan.readable.attributes.fetch_values(*plan.fields)
          @matching, order = plan.rows(index)
          @from_columns = in_columns?
          @found = limit.zero? ? [] : find(order:, offset:, limit:)
        end

        # `most` bounds each included list.
        #: (most: Integer) -> Array[untyped]
        def rows(most:)
          return @found if @from_columns

          @presenter.present(@found, most:) { |texts| @index.fill(texts, @index.readable, @plan.labels) }
        end

        # The names of each row's values, where `rows` are lists.
        #: () -> Array[String]?
        def names = (@plan.fields if @from_columns)

        #: () -> Hash[Symbol, untyped]
        def layout = @presenter.layout

        # On the last page, it is known without counting.
        #: () -> Integer
        def total = @found.size < @limit && (@found.any? || @offset.zero?) ? @offset + @found.size : @matching.total

        # The address of each row's page.
        #: (one_parent: bool) -> Array[String?]
        def links(one_parent:)
          return [] unless @index.lists_records?

          links = RecordLinks.new(@index.opened, one_parent:)
          @from_columns ? links.of_keys(@found.pluck(@plan.fields.index(model.primary_key))) : links.of(@found)
        end

        private

        #: () -> untyped
        def model = @index.registration.model

        #: (order: Array[untyped], offset: Integer, limit: Integer) -> Array[untyped]
        def find(order:, offset:, limit:)
          return @matching.page(order:, offset:, limit:) unless @from_columns

          @matching.page_values(@attributes, order:, offset:, limit:)
        end

        #: () -> bool
        def in_columns?
          @matching.plain? && @matching.relation.klass == model && @plan.includes.empty? && keys_in_urls? &&
            @attributes.all?(&:in_column?) && stock_loading? && !texts?
        end

        #: () -> bool
        def stock_loading?
          Records.stock?(model, Records::READERS) && Records.stock?(model.singleton_class, %i[instantiate]) &&
            @matching.relation.extending_values.none? { |one| one.instance_methods.intersect?(LOADERS) }
        end

        #: () -> bool
        def keys_in_urls?
          @plan.fields.include?(model.primary_key) && !@index.registration.needs_parent? &&
            Ids::Finder.keys_in_urls?(model)
        end

        #: () -> bool
        def texts?
          @plan.display? && (@plan.readable.decorated.any? || @index.drawing(@index.readable, @plan.labels).any?)
        end
      end
    end
  end
end
