# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What an aggregate can group by besides readable attributes: a `belongs_to`'s attributes, and the choices of the
      # page's filters, whose counts can be had by filtering.
      class GroupPlan
        # @rbs @associations: Associations
        # @rbs @by_filter: Hash[String, Filters::PageFilter]
        # @rbs @index: Index
        # @rbs @linked: Hash[String, [Association, Records::Attribute]]
        # @rbs @model: untyped

        # Of a filter that is no column, each is a subquery.
        MOST_CHOICES = 100
        EQUALS = /_(?:eq|in)\z/

        # Only what the `words` mention is looked into, or everything if there are none.
        #: (Index, Associations, Array[Association], Array[String]?) -> void
        def initialize(index, associations, followed, words)
          @index = index
          @associations = associations
          @model = index.registration.model
          @linked = followed.flat_map do |one|
            one.groups.map do |attribute|
              ["#{one.name}.#{attribute.name}", [one, attribute]]
            end
          end.to_h
          @by_filter = selects(words ? page.mentioned(words) : page.all).except(*index.readable.stored.map(&:name))
        end

        # The filters that can be grouped by.
        #: () -> Array[String]
        def groupable = @by_filter.select { |name, filter| choices(name, filter) }.keys

        #: () -> Hash[Symbol, untyped]
        def vocabulary
          { groups: @linked.map { |name, (_, attribute)| attribute.vocabulary.merge(name:) } +
            filter_names.map { |name| { name:, family: :text } }, aliases: }
        end

        #: (String) -> untyped
        def attribute(name)
          table = "mcp_group_#{[*@linked.keys, *filter_names].index(name)}"
          association, far = @linked[name]
          return association.group(far, table) if association && far

          @by_filter.key?(name) ? by_choice(name, table) : @index.readable.attributes[name]
        end

        # Puts the name of each foreign key's record beside it, and gives the members that it added.
        #: (Array[Hash[String, untyped]]) -> Array[String]
        def name_records(groups)
          keys = groups.first&.keys.to_a
          links = @model.reflect_on_all_associations(:belongs_to).select { |link| keys.include?(link.foreign_key) }
          @associations.usable((links.map { |link| link.name.to_s } & @associations.names) - keys).map do |association|
            key = association.foreign_key
            names = association.labels(groups.pluck(key).compact)
            groups.each { |group| group[association.name] = names[group[key].to_s] }
            association.name
          end
        end

        private

        #: () -> Filters::PageFilters
        def page = @index.filters

        #: () -> Array[String]
        def filter_names = @by_filter.keys

        # By the name of the scope or the term, or by the filter's own key if that has a predicate of its own.
        #: (Array[Filters::PageFilter]) -> Hash[String, Filters::PageFilter]
        def selects(filters)
          selects = filters.select { |filter| filter.declared? && filter.select? }
          # Each parent may offer other choices.
          return {} if !@index.rows.keyed? || @index.is_a?(EachParentIndex)

          named = selects.select { |filter| page.terms([filter], @index.readable).any? }
          named.index_by { |filter| filter.inputs.fetch(0).sub(EQUALS, "") }.merge(page.open_scopes(selects))
        end

        #: () -> Hash[String, String]
        def aliases
          keys = @model.reflect_on_all_associations(:belongs_to).to_h { |link| [link.name.to_s, link.foreign_key] }
          named = @by_filter.flat_map { |name, filter| [filter.name, *filter.other_names].product([name]) }.to_h
          keys.select do |_, key|
            @index.readable.names.include?(key)
          end.merge(named).except(*@index.readable.names, *filter_names)
        end

        #: (String, String) -> Records::ChoiceGroup
        def by_choice(name, table)
          filter = @by_filter.fetch(name)
          values = choices(name, filter) or raise too_many(name)
          raise taken_over(name) unless values.empty? || @index.takes?(filter.inputs.fetch(0) => values.first)

          own = column(name, filter)
          return Records::ChoiceGroup.of_column(own, values.map { |value| stored(own, value) }) if own

          sets = matching(filter, values).presence || { nil => @index.rows.where("1 = 0") }
          Records::ChoiceGroup.of_rows(table, @model, sets)
        end

        #: (String, Filters::PageFilter) -> Records::Attribute?
        def column(name, filter) = (page.term(name, filter)&.own if filter.inputs.exclude?(name))

        #: (String, Filters::PageFilter) -> Array[String]?
        def choices(name, filter)
          filter.choices&.pluck(:value)&.then { |values| values if values.size <= MOST_CHOICES || column(name, filter) }
        end

        #: (Records::Attribute, String) -> untyped
        def stored(attribute, value) = attribute.stored_values&.key?(value) ? attribute.literal(value) : value

        # A value that the filter would not apply, as false is to most scopes, has no rows of its own.
        #: (Filters::PageFilter, Array[String]) -> Hash[untyped, Records::Rows]
        def matching(filter, values)
          values.each_with_object({}) do |value, found|
            relation = narrowed(filter, value) or next
            next if relation.to_sql == @model.unscoped.to_sql

            found[{ "true" => true, "false" => false }.fetch(value, value)] = Records::Rows.new(relation)
          end
        end

        #: (Filters::PageFilter, String) -> untyped
        def narrowed(filter, value)
          key = filter.inputs.fetch(0)
          given = key.end_with?("_in") && !page.ransack.scope?(key) ? [value] : value
          call = Filters::ScopeCall.new(page.ransack, key, given, filter)
          call.apply(@model.unscoped) unless call.problem(@model)
        end

        #: (String) -> Refusal
        def taken_over(name)
          Refusal.invalid_arguments(["group_by: the app's own code takes over the filter #{name.to_json}."])
        end

        #: (String) -> Refusal
        def too_many(name)
          Refusal.invalid_arguments(["group_by: the filter #{name.to_json} has too many choices to group by. Filter " \
                                     "by one at a time. If it is a column, the app can name it in mcp reveal:."])
        end
      end
    end
  end
end
