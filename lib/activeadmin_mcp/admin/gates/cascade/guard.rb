# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # A model whose rows are not deleted without an approval.
        class Guard
          # @rbs @model: untyped

          attr_reader :confirm #: String
          attr_reader :label #: String
          attr_reader :table #: Table

          # The admin's users, and each resource whose `confirm:` covers `destroy`.
          #: () -> Array[Guard]
          def self.all
            resources = Catalog.current.registrations.select(&:active_record?).filter_map do |registration|
              confirm = registration.confirm_of("destroy")
              new(registration.model, confirm, registration.label) if confirm && registration.model.table_exists?
            end
            users = ActiveadminMcp.config.user_class.safe_constantize
            return resources unless users.try(:table_exists?)

            [new(users, "in_admin", users.model_name.human.titleize), *resources]
          end

          #: (untyped, String, String) -> void
          def initialize(model, confirm, label)
            @model = model
            @confirm = confirm
            @label = label
            @table = Table.of(model)
          end

          #: () -> Array[String]
          def key = Array(@model.primary_key)

          #: () -> Array[String]
          def columns = subclass? ? [*key, @model.inheritance_column] : key

          # Whether a row of its table is one of its own.
          #: (Hash[String, untyped]) -> bool
          def covers?(row)
            !subclass? || Table.of(@model.base_class).for_row(row).model.ancestors.include?(@model)
          end

          private

          #: () -> bool
          def subclass? = @model.finder_needs_type_condition?
        end
      end
    end
  end
end
