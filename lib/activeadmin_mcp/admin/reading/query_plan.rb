# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A read's arguments, checked by the core against the names that this user may use. It cannot be
      # built from arguments of which any part would be ignored.
      class QueryPlan
        # @rbs @arguments: Hash[String, untyped]
        # @rbs @associations: Associations
        # @rbs @followed: Array[Association]
        # @rbs @index: Index?
        # @rbs @page: (Index | RecordPage)
        # @rbs @plan: Hash[Symbol, untyped]
        # @rbs @sorts: SortPlan?
        # @rbs @summary: bool

        attr_reader :readable #: ReadableAttributes
        attr_reader :filters #: Filters::FilterPlan?
        attr_reader :groups #: GroupPlan?

        # `summary` is for an aggregate.
        #: (Index | RecordPage, Hash[String, untyped], ?summary: bool) -> void
        def initialize(page, arguments, summary: false)
          @page = page
          @index = page if page.is_a?(Index)
          @readable = page.readable
          @arguments = arguments
          @summary = summary
          @associations = Associations.new(page.opened.context, readable)
          @sorts = @index&.then { |index| SortPlan.new(index) } if arguments.key?("order") && !summary
          @plan = plan(words)
          # Only a mistake is worth looking into every filter, for a suggestion.
          @plan = plan(nil) if @plan[:problems].any?
          check
        end

        # The index's rows that match, and the terms to order them by.
        #: (Index) -> [Records::Rows, Array[untyped]]
        def rows(index)
          clause, terms = @sorts&.apply(order) || [nil, []]
          [filters&.rows(clause) || index.rows_with(order: clause) || index.rows, terms]
        end

        #: () -> Array[Hash[Symbol, untyped]]
        def order = @plan[:order]

        #: () -> Array[String]
        def fields
          chosen? ? readable.names & [*readable.registration.model.primary_key, *@plan[:fields]] : readable.names
        end

        # Whether the caller has named its fields.
        #: () -> bool
        def chosen? = (@plan[:fields] + @plan[:labels]).any?

        #: () -> bool
        def display? = readable.displays? && (labels.nil? || labels&.any?) == true

        # The only labels that `display` is to have. Nil for all of them.
        #: () -> Array[String]?
        def labels = (@plan[:labels] if chosen? && @plan[:fields].exclude?(readable.display_key))

        #: () -> Array[Association]
        def includes = @followed.select { |association| @plan[:include].include?(association.name) }

        # The `groups` or the `metrics`.
        #: (Symbol) -> Array[Hash[Symbol, untyped]]
        def columns(kind)
          @plan[kind].uniq.map do |column|
            name = column[:attribute]
            column.merge(attribute: name && (kind == :groups ? groups&.attribute(name) : readable.attributes[name]))
          end
        end

        private

        #: () -> void
        def check
          filters&.adopt(@plan)
          tab = @arguments["scope"]&.then { |name| @index&.tab_problem(name) }
          problems = [*tab, *@plan[:problems], *filters&.problems, *@sorts&.problems(order)]
          raise Refusal.invalid_arguments(problems) if problems.any?
        end

        #: () -> Array[String]
        def words = [*@arguments["include"], *@arguments["group_by"], *@arguments.fetch("q", {}).keys].map { word(_1) }

        #: (String) -> String
        def word(name) = "_#{name.underscore.tr(" .:", "_")}_"

        # Each costs a visit. Suggestions for `include` are worth them all.
        #: (Array[String]?) -> Array[String]
        def association_names(narrowed)
          return @associations.names if narrowed.nil? && @plan[:problems].any? do |problem|
            problem.start_with?("include")
          end

          own = readable.names.map { |name| "_#{name}_" }
          grouped = @arguments["group_by"].to_a.map { |name| name.underscore[/\A[^.]+(?=\.)/]&.strip }
          @associations.names.select do |name|
            # `team_id_eq` does not go through `team`.
            grouped.include?(name) ||
              words.any? { |word| word.gsub(Regexp.union(own.grep(/\A_#{name}_./)), "_").include?("_#{name}_") }
          end
        end

        #: (Array[String]?) -> Hash[Symbol, untyped]
        def plan(narrowed)
          names = association_names(narrowed)
          @followed = @associations.usable(names)
          @index&.then do |index|
            @filters = filter_plan(index, narrowed) if @arguments.key?("q")
            @groups = GroupPlan.new(index, @associations, @followed, narrowed) if @arguments.key?("group_by")
          end
          parts = [own_vocabulary(names, narrowed), groups&.vocabulary, filters&.vocabulary].compact
          Core.plan(@arguments, parts.reduce(:deep_merge), summary: @summary)
        end

        #: (Index, Array[String]?) -> Filters::FilterPlan
        def filter_plan(index, narrowed)
          plain = @arguments.fetch("q").keys.select { |name| Filters::PlainComparison.include?(index, name) }
          others = narrowed && (narrowed - plain.map { |name| word(name) })
          Filters::FilterPlan.new(index, Filters::FilterNames.new(index, @followed, others))
        end

        #: (Array[String], Array[String]?) -> Hash[Symbol, untyped]
        def own_vocabulary(association_names, narrowed)
          columns = narrowed ? [] : @page.text_columns #: Array[Pages::Column]
          { fields: [*readable.names, *(readable.display_key if readable.displays?)],
            attributes: readable.stored.map(&:vocabulary), associations: @followed.map(&:name),
            unusable_associations: @associations.reasons(association_names), sorts: @sorts&.headers.to_h,
            labels: columns.map(&:label).compact_blank, drawn: readable.only_drawn(columns) }
        end
      end
    end
  end
end
