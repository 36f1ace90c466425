# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A read's arguments, checked by the core against the names that this user may use. It cannot be
      # built from arguments of which any part would be ignored.
      class QueryPlan
        # @rbs @arguments: Hash[String, untyped]
        # @rbs @associations: Associations
        # @rbs @declared: DeclaredFilters?
        # @rbs @followed: Array[Association]
        # @rbs @index: Index?
        # @rbs @operands: Hash[String, untyped]
        # @rbs @plan: Hash[Symbol, untyped]

        attr_reader :readable #: ReadableAttributes

        #: (CallContext, ReadableAttributes, Hash[String, untyped], ?Index?) -> void
        def initialize(context, readable, arguments, index = nil)
          @readable = readable
          @arguments = arguments
          @index = index
          @declared = DeclaredFilters.new(index.opened) if index && arguments.key?("q")
          @associations = Associations.new(context, readable)
          @plan = plan(mentioned_associations)
          # Only a suggestion is worth a visit to every associated resource.
          @plan = plan(@associations.names) if @plan[:problems].any? { |problem| problem.start_with?("include") }
          problems = [*tab_problem, *@plan[:problems], *@declared&.problems(custom_filters)]
          raise Refusal.invalid_arguments(problems) if problems.any?
        end

        #: (Records::Rows) -> Records::Rows
        def narrow(rows)
          searched = custom_filters.empty? ? rows : rows.with(@declared&.apply(rows.relation, custom_filters))
          @plan[:conditions].reduce(searched) { |narrowed, condition| narrowed.where(arel(condition)) }
        end

        #: () -> Array[untyped]
        def order
          config = readable.registration.config
          @plan[:order].map do |sort|
            name = sort[:attribute]
            direction = sort[:descending] ? "desc" : "asc"
            next Arel.sql(config.order_clause.new(config, "#{name}_#{direction}").sql) if config.ordering[name]

            readable.registration.model.arel_table[name].public_send(direction)
          end
        end

        #: () -> Array[String]
        def fields
          chosen = @plan[:fields]
          chosen.empty? ? readable.names : readable.names & [*readable.registration.model.primary_key, *chosen]
        end

        #: () -> bool
        def display? = readable.displays? && (@plan[:fields].empty? || @plan[:fields].include?(readable.display_key))

        #: () -> Array[Association]
        def includes = @followed.select { |association| @plan[:include].include?(association.name) }

        # The `groups` or the `metrics`.
        #: (Symbol) -> Array[Hash[Symbol, untyped]]
        def columns(kind) = @plan[kind].uniq.map { |column| column.merge(attribute: @operands[column[:attribute]]) }

        private

        #: () -> Array[String]
        def mentioned_associations
          given = [*@arguments["include"], *@arguments.fetch("q", {}).keys]
          words = given.map { |name| "_#{name.underscore.tr(" ", "_")}_" }
          own = readable.names.map { |name| "_#{name}_" }
          @associations.names.select do |name|
            # `team_id_eq` does not go through `team`.
            words.any? { |word| word.gsub(Regexp.union(own.grep(/\A_#{name}_./)), "_").include?("_#{name}_") }
          end
        end

        #: (Array[String]) -> Hash[Symbol, untyped]
        def plan(association_names)
          @followed = @associations.usable(association_names)
          stored = readable.stored
          filters = @declared&.then { |declared| declared.attributes + @followed.flat_map(&:filters) }.to_a
          @operands = (stored + filters).uniq(&:name).index_by(&:name)
          Core.plan(@arguments, fields: [*readable.names, *(readable.display_key if readable.displays?)],
                                attributes: stored.map(&:vocabulary),
                                filters: (@operands.values - stored).map(&:vocabulary),
                                **custom_vocabulary,
                                associations: @followed.map(&:name),
                                unusable_associations: @associations.reasons(association_names))
        end

        #: () -> Hash[Symbol, Array[String]]
        def custom_vocabulary
          custom = @declared&.custom.to_h
          { custom_filters: custom.keys, scopes: custom.select { |_, type| type == :scope }.keys }
        end

        #: () -> String?
        def tab_problem = @arguments["scope"] && @index&.tabs&.problem(@arguments["scope"])

        #: () -> Hash[String, untyped]
        def custom_filters = @plan[:custom_filters].transform_keys(&:to_s)

        #: (Hash[Symbol, untyped]) -> untyped
        def arel(condition)
          test, negated, every_value = condition.values_at(:test, :negated, :every_value)
          comparison = Records::Comparison.new(test:, negated:, every_value:)
          nodes = condition[:operands].map { |name, values| @operands.fetch(name).condition(comparison, values) }
          Records::Comparison.combine(nodes, every: condition[:every_attribute])
        end
      end
    end
  end
end
