# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # A filter that is one of the model's scopes, with its value.
        class ScopeCall
          # @rbs @filter: PageFilter?
          # @rbs @name: String
          # @rbs @ransack: RansackCheck
          # @rbs @value: untyped

          FLAGS = %w[true false].freeze

          #: (RansackCheck, String, untyped, PageFilter?) -> void
          def initialize(ransack, name, value, filter)
            @ransack = ransack
            @name = name
            @value = value.is_a?(Array) ? value.map(&:to_s) : value.to_s
            @filter = filter
          end

          #: (untyped) -> String?
          def problem(model)
            return @ransack.problem(@name, @value) unless literal?(model)

            RansackCheck::UNUSABLE if @ransack.obstacle_of { |all| apply(all) }
          end

          #: (untyped) -> untyped
          def apply(relation)
            return @ransack.apply(relation, @name => @value) unless literal?(relation.klass)

            relation.public_send(@name, @value) || relation
          end

          private

          # Ransack reads "1" and "t" as true, and then calls the scope with nothing. That is meant only by a yes or no.
          #: (untyped) -> bool
          def literal?(model)
            return false unless flag_like? && @ransack.scope?(@name) && @ransack.sanitizes?(@name)

            takes?(model, @value) && !(@filter&.select? && takes?(model))
          end

          #: () -> bool
          def flag_like?
            [*Ransack::Constants::TRUE_VALUES,
             *Ransack::Constants::FALSE_VALUES].include?(@value) && FLAGS.exclude?(@value.downcase)
          end

          #: (untyped, *untyped) -> bool
          def takes?(model, *arguments)
            model.all.public_send(@name, *arguments)
            true
          rescue ArgumentError
            false
          end
        end
      end
    end
  end
end
