# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Refuses any Ransack condition that Ransack would drop or miscast, since either widens what an
      # action applies to, and any that would probe a secret or a resource that is not exposed.
      class RansackCheck
        # @rbs @auth_object: untyped
        # @rbs @model: untyped
        # @rbs @sql: SqlCheck

        MOST_CONDITIONS = 25
        LONGEST_NAME = 200
        SAMPLE_VALUES = %w[1 2000-01-01].freeze
        NOT_APPLIED = "is a scope, which a false value would not apply."
        UNUSABLE = "is not a filter that can be used here."

        #: (untyped) -> String
        def self.sql(attribute) = Records::Selection.sql(attribute.klass, [attribute.attr])

        #: (Registration, Controller, Agent) -> void
        def initialize(registration, controller, agent)
          @model = registration.model
          @sql = SqlCheck.new(HiddenAttributes.new(Catalog.current, registration), agent)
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

        #: (String, untyped) -> String?
        def problem(name, value)
          return scope_problem(name, value) if scope?(name)

          condition = parse(name, value)
          # Ransack drops a condition for a bad value just as it does for a bad name.
          known = condition || sample(name)
          return UNUSABLE unless known && usable?(name, known)
          unless condition && RansackValue.castable?(condition, value)
            return "has a value that does not fit it.#{RansackValue.advice(known)}"
          end

          formatter_closed?(condition, name => value) ? UNUSABLE : RansackValue.misreading(condition, value)
        end

        # Ransack's attributes for a filter, or nil if it cannot be used.
        #: (String) -> Array[untyped]?
        def attributes(name) = sample(name)&.then { |known| known.attributes if usable?(name, known) }

        # What keeps a filter that Ransack knows from being used.
        #: (String) -> SqlCheck::Obstacle?
        def obstacle(name)
          return sample(name)&.then { |known| obstacle_in(known) } unless scope?(name)

          obstacle_of { (SAMPLE_VALUES + %w[2]).lazy.filter_map { |value| scoped(name, value) }.first }
        end

        # The block narrows the model's rows, which come without its default scope.
        #: () { (untyped) -> untyped } -> SqlCheck::Obstacle?
        def obstacle_of = @sql.of_relation(@model) { yield @model.unscoped }

        #: (String) -> bool
        def scope?(name) = scopes.include?(name)

        #: () -> Array[String]
        def scopes = @model.ransackable_scopes(@auth_object).map(&:to_s)

        # Whether Ransack hands a scope true and false in the place of "1" and "0".
        #: (String) -> boolish
        def sanitizes?(name)
          Ransack.options[:sanitize_scope_args] &&
            @model.ransackable_scopes_skip_sanitize_args.map(&:to_s).exclude?(name)
        end

        private

        # A ransacker's formatter may look its value up.
        #: (untyped, Hash[String, untyped]) -> boolish
        def formatter_closed?(condition, filter)
          condition.attributes.any? { |one| one.ransacker&.formatter } && obstacle_of { |all| apply(all, filter) }
        end

        #: (String) -> untyped
        def sample(name) = SAMPLE_VALUES.filter_map { |value| parse(name, value) }.first

        #: (String, untyped) -> String?
        def scope_problem(name, value)
          return NOT_APPLIED if sanitizes?(name) && Ransack::Constants::FALSE_VALUES.include?(value)

          UNUSABLE if obstacle_of { |all| apply(all, name => value) }
        rescue ArgumentError, TypeError
          "is a scope that cannot take this value. Ransack reads 1 as true, and true as no value."
        end

        #: (String, String) -> untyped
        def scoped(name, value)
          apply(@model.unscoped, name => value)
        rescue AppError => e
          AppError.expect(e)
        end

        #: (String, untyped) -> untyped
        def parse(name, value)
          return if name.size > LONGEST_NAME || !Ransack::Predicate.detect_from_string(name)

          Ransack::Search.new(@model, { name => value }, auth_object: @auth_object).conditions.first
        rescue AppError => e
          # Ransack raises several unrelated classes for a name or a model that it will not search.
          AppError.expect(e)
        end

        # Of `a_or_b_eq`, Ransack keeps whichever attributes it knows.
        #: (String, untyped) -> bool
        def usable?(name, condition)
          named = name.delete_suffix("_#{condition.predicate_name}").split(/_and_|_or_/).size
          kept = condition.attributes.sum { |attribute| attribute.name.split(/_and_|_or_/).size }
          kept >= named && obstacle_in(condition).nil?
        end

        #: (untyped) -> SqlCheck::Obstacle?
        def obstacle_in(condition)
          condition.attributes.lazy.filter_map do |attribute|
            model = attribute.klass
            name = model.attribute_aliases.fetch(attribute.attr_name, attribute.attr_name)
            @sql.of_column(model, name) || (@sql.of_sql(model, RansackCheck.sql(attribute)) if attribute.ransacker)
          end.first || @sql.of_joins(condition)
        end
      end
    end
  end
end
