# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # An association that this user may follow, under the rules of the resource at its far end.
      class Association
        # @rbs @query: Records::AssociationQuery
        # @rbs @reflection: untyped
        # @rbs @target: AssociationTarget

        # One of the far end's attributes, as a filter such as `team_name`.
        class Filter
          # @rbs @association: Association
          # @rbs @attribute: Records::Attribute

          #: (Association, Records::Attribute) -> void
          def initialize(association, attribute)
            @association = association
            @attribute = attribute
          end

          #: () -> String
          def name = "#{@association.name}_#{@attribute.name}"

          #: () -> Hash[Symbol, untyped]
          def vocabulary = @attribute.vocabulary.merge(name:)

          #: (Records::Comparison, Array[String]) -> untyped
          def condition(comparison, values) = @association.condition(@attribute, comparison, values)
        end

        #: (untyped, Records::AssociationQuery, AssociationTarget) -> void
        def initialize(reflection, query, target)
          @reflection = reflection
          @query = query
          @target = target
        end

        #: () -> String
        def name = @reflection.name.to_s

        # A column named `team_name` is not the team's name.
        #: () -> Array[Filter]
        def filters
          return [] unless @target.rows

          own = @reflection.active_record.attribute_names - [*(foreign_key if @reflection.belongs_to?)]
          all = @target.readable&.stored.to_a.map { |attribute| Filter.new(self, attribute) }
          all.reject { |filter| own.include?(filter.name) }
        end

        #: () -> String
        def foreign_key = @reflection.foreign_key

        # The far end's attributes that an aggregate can group by.
        #: () -> Array[Records::Attribute]
        def groups = @reflection.belongs_to? && @target.rows ? @target.readable&.stored.to_a : []

        # One of them, which is empty for a record that this user may not read.
        #: (Records::Attribute, String) -> Records::Attribute
        def group(attribute, table) = @query.attribute_of(attribute, @target.rows || raise(ArgumentError), table)

        # The names of the records that these foreign keys stand for, by each key's text.
        #: (Array[untyped]) -> Hash[String, String?]
        def labels(keys)
          rows = @target.rows or return {}
          column = @reflection.association_primary_key
          rows.where(column => keys).once.to_h do |record|
            @target.label(record).then do |text|
              [record[column].to_s, text]
            end
          end
        end

        #: (Records::Attribute, Records::Comparison, Array[String]) -> untyped
        def condition(attribute, comparison, values)
          rows = @target.rows or raise ArgumentError, "#{name} has no filters"
          none = comparison.asks_for_none?(collection: @reflection.collection?)
          reaching = @query.reaching(rows.where((none ? comparison.opposite : comparison).on(attribute, values)))
          none ? reaching.not : reaching
        end

        # For each owner in turn: up to `most` records, or one, or nil.
        #: (Array[untyped], most: Integer) -> Array[untyped]
        def read(owners, most:)
          return [] if owners.empty?

          rules = @target.rules_for(@query.targets_of(owners))
          among = rules.map(&:first)
          keys = among.empty? ? {} : @query.keys_by_owner(owners, among:, most:) #: Hash[String, Array[String]]
          found = load(rules, keys.values.flatten.uniq)
          owners.map do |owner|
            records = keys.fetch(owner.id.to_s, []).filter_map { |key| found[key] }
            @reflection.collection? ? records : records.first
          end
        end

        #: () -> Hash[Symbol, untyped]
        def layout = @target.readable&.layout.to_h

        private

        #: (Array[[Records::Rows, ReadableAttributes]], Array[String]) -> Hash[String, Hash[String, untyped]]
        def load(rules, keys)
          rules.each_with_object({}) do |(rows, readable), found|
            records = rows.where(@reflection.klass.primary_key => keys).once.to_a
            records.zip(readable.rows(records, readable.names)) { |record, row| found[record.id.to_s] = row }
          end
        end
      end
    end
  end
end
