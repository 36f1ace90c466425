# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Refuses any Ransack condition that Ransack would drop or miscast, since either widens what an
      # action applies to, and any that would probe a secret or a resource that is not exposed.
      class RansackCheck
        # @rbs @agent: Agent
        # @rbs @auth_object: untyped
        # @rbs @model: untyped
        # @rbs @rule: HiddenAttributes

        MOST_CONDITIONS = 25
        LONGEST_NAME = 200
        NUMBERS = { integer: /\A[+-]?\d+\z/, decimal: /\A[+-]?\d*\.?\d+\z/, float: /\A[+-]?\d*\.?\d+\z/ }.freeze
        SAMPLE_VALUES = %w[1 2000-01-01].freeze
        # The predicates for which a day and its midnight differ.
        WHOLE_DAY = /\A(?:not_)?(?:eq|in|lteq|gt)(?:_any|_all)?\z/
        MOMENT = /\A\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]* ?(?:Z|UTC|[+-][\d:]+)?)?\z/
        TIMES = %i[date datetime time].freeze

        #: (Registration, Controller, Agent) -> void
        def initialize(registration, controller, agent)
          @model = registration.model
          @agent = agent
          @rule = HiddenAttributes.new(Catalog.current, registration)
          # Only ActiveAdmin 4 hands its adapter to Ransack.
          @auth_object = controller.active_admin_authorization if ActiveAdmin::VERSION.to_i >= 4
        end

        #: (Hash[String, untyped]) -> void
        def check(filters)
          if filters.size > MOST_CONDITIONS
            raise Refusal.invalid_arguments(["q may hold #{MOST_CONDITIONS} filters at most."])
          end

          found = problems(filters)
          raise Refusal.invalid_arguments(found) if found.any?
        end

        #: (Hash[String, untyped]) -> Array[String]
        def problems(filters)
          filters.filter_map do |name, value|
            problem = problem(name, value)
            "q.#{name.truncate(80)} #{problem}" if problem
          end
        end

        #: (untyped, Hash[String, untyped]) -> untyped
        def apply(relation, filters) = relation.ransack(filters, auth_object: @auth_object).result

        # The type of a declared filter, whose name may lack its predicate. Nil if it cannot be used.
        #: (String) -> Symbol?
        def type_of(name)
          return :scope if scope?(name)

          [name, "#{name}_eq"].each do |full|
            known = sample(full)
            return known.default_type || :string if known && usable?(full, known)
          end
          nil
        end

        private

        #: (String, untyped) -> String?
        def problem(name, value)
          return scope_problem(name, value) if scope?(name)

          condition = parse(name, value)
          # Ransack drops a condition for a bad value just as it does for a bad name.
          known = condition || sample(name)
          return "is not a filter that can be used here." unless known && usable?(name, known)

          return "has a value that does not fit it.#{advice(known)}" unless condition && castable?(condition, value)

          misreading(condition, value)
        end

        #: (untyped) -> String
        def advice(condition) = TIMES.include?(condition.default_type) ? " Write a real date, as YYYY-MM-DD." : ""

        # Values that Ransack would take, but in another sense than `query` gives them.
        #: (untyped, untyped) -> String?
        def misreading(condition, value)
          if wildcard?(condition)
            "holds % or _, which this filter would take for a wildcard."
          elsif condition.predicate.wants_array && value.is_a?(String) && value.match?(/[,\[]/)
            "must be a list."
          elsif condition.default_type == :datetime && condition.predicate_name.match?(WHOLE_DAY) &&
                Array(value).any?(/\A[\d-]{10}\z/)
            "needs a time, as in 2026-03-04T23:59:59, since this filter would read a date as its midnight."
          end
        end

        # Ransack escapes them for PostgreSQL and MySQL only.
        #: (untyped) -> bool
        def wildcard?(condition)
          condition.predicate_name.match?(/cont|start|end/) && Ransack::Constants.escape_wildcards("%") == "%" &&
            condition.values.any? { |given| given.value.to_s.match?(/[%_]/) }
        end

        #: (String) -> bool
        def scope?(name) = @model.ransackable_scopes(@auth_object).map(&:to_s).include?(name)

        #: (String) -> untyped
        def sample(name) = SAMPLE_VALUES.filter_map { |value| parse(name, value) }.first

        #: (String, untyped) -> String?
        def scope_problem(name, value)
          return "is a scope, which a false value would not apply." if Ransack::Constants::FALSE_VALUES.include?(value)

          nil if apply(@model.all, name => value)
        rescue ArgumentError, TypeError
          "is a scope that cannot take this value. Ransack reads 1 as true, and true as no value."
        end

        #: (String, untyped) -> untyped
        def parse(name, value)
          return if name.size > LONGEST_NAME || !Ransack::Predicate.detect_from_string(name)

          @model.ransack({ name => value }, auth_object: @auth_object).conditions.first
        rescue AppError => e
          # Ransack raises several unrelated classes for a name or a model that it will not search.
          AppError.expect(e)
        end

        # Of `a_or_b_eq`, Ransack keeps whichever attributes it knows.
        #: (String, untyped) -> bool
        def usable?(name, condition)
          named = name.delete_suffix("_#{condition.predicate_name}").split(/_and_|_or_/).size
          kept = condition.attributes.sum { |attribute| attribute.name.split(/_and_|_or_/).size }
          kept >= named && condition.attributes.all? { |attribute| searchable?(attribute) }
        end

        # A ransacker's SQL may reach any column.
        #: (untyped) -> bool
        def searchable?(attribute)
          model = attribute.klass
          sql = attribute.ransacker && model.with_connection { |db| db.visitor.compile(attribute.attr) }
          [attribute.attr_name, *(sql.to_s.scan(/\w+/) & model.column_names)].all? { |name| readable?(model, name) }
        end

        #: (untyped, String) -> bool
        def readable?(model, attribute)
          return false if model < Record

          registrations = Catalog.current.registrations_of(model)
          return false if registrations.any? && registrations.none? { |registration| @agent.reaches?(registration) }

          model.columns_hash.key?(attribute) ? @rule.comparable?(model, attribute) : !@rule.secret?(model, [attribute])
        end

        #: (untyped, untyped) -> bool
        def castable?(condition, value)
          return false if value.is_a?(Array) && !condition.predicate.wants_array

          condition.attributes.all? do |attribute|
            type = condition.predicate.type || attribute.type
            names = attribute.klass.defined_enums[attribute.attr_name] unless condition.predicate.type
            condition.values.all? do |given|
              names ? names.key?(given.value) : !given.cast(type).nil? && exact?(type, given.value.to_s.strip)
            end
          end
        end

        #: (Symbol?, String) -> bool
        def exact?(type, text)
          return NUMBERS.fetch(type, //).match?(text) unless TIMES.include?(type)

          year, month, day = text.split(/\D/, 4).map(&:to_i)
          MOMENT.match?(text) && Date.valid_date?(year.to_i, month.to_i, day.to_i)
        end
      end
    end
  end
end
