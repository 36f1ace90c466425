# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Refuses any Ransack condition that Ransack would drop or miscast, since either widens what an
      # action applies to, and any that would probe a secret or a resource that is not exposed.
      class Filters
        # @rbs @agent: Access::Agent
        # @rbs @auth_object: untyped
        # @rbs @model: untyped
        # @rbs @secrets: Secrets

        MOST_CONDITIONS = 25
        LONGEST_NAME = 200
        NUMBERS = { integer: /\A[+-]?\d+\z/, decimal: /\A[+-]?\d*\.?\d+\z/, float: /\A[+-]?\d*\.?\d+\z/ }.freeze
        SAMPLE_VALUES = %w[1 2000-01-01].freeze
        TIMES = %i[date datetime time].freeze

        #: (Registration, untyped, Access::Agent) -> void
        def initialize(registration, controller, agent)
          @model = registration.model
          @agent = agent
          @secrets = Secrets.new(Catalog.current, registration)
          # Only ActiveAdmin 4 hands its adapter to Ransack.
          @auth_object = controller.send(:active_admin_authorization) if ActiveAdmin::VERSION.to_i >= 4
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
          return scope_problem(value) if scope?(name)

          condition = parse(name, value)
          # Ransack drops a condition for a bad value just as it does for a bad name.
          known = condition || sample(name)
          return "is not a filter that can be used here." unless known && usable?(name, known)

          unless condition && castable?(condition, value)
            return "has a value that does not fit it. Write dates as YYYY-MM-DD."
          end

          "holds % or _, which this filter would take for a wildcard." if wildcard?(condition)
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

        #: (untyped) -> String?
        def scope_problem(value)
          "is a scope, and a false value would not be applied." if Ransack::Constants::FALSE_VALUES.include?(value)
        end

        #: (String, untyped) -> untyped
        def parse(name, value)
          return if name.size > LONGEST_NAME || !Ransack::Predicate.detect_from_string(name)

          @model.ransack({ name => value }, auth_object: @auth_object).conditions.first
        rescue StandardError
          # Ransack raises several unrelated classes for a name or a model that it will not search.
          nil
        end

        # Of `a_or_b_eq`, Ransack keeps whichever attributes it knows.
        #: (String, untyped) -> bool
        def usable?(name, condition)
          named = name.delete_suffix("_#{condition.predicate_name}").split(/_and_|_or_/).size
          kept = condition.attributes.sum { |attribute| attribute.name.split(/_and_|_or_/).size }
          kept >= named && condition.attributes.all? { |attribute| readable?(attribute.klass, attribute.attr_name) }
        end

        #: (untyped, String) -> bool
        def readable?(model, attribute)
          registrations = Catalog.current.registrations_of(model)
          (registrations.empty? || registrations.any? { |registration| @agent.reaches?(registration) }) &&
            !@secrets.attributes(model).include?(attribute)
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
          TIMES.include?(type) ? text.match?(/\A\d{4}-\d\d-\d\d/) : NUMBERS.fetch(type, //).match?(text)
        end
      end
    end
  end
end
