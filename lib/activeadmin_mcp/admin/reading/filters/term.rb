# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # What a filter compares, before its predicate: a column, a ransacker, an alias, or an association's attribute.
        class Term
          # @rbs @found: Array[untyped]
          # @rbs @model: untyped
          # @rbs @opened: OpenPage

          TIMESTAMPS = %w[created_at updated_at].freeze
          DAY = /\A[\d-]{10}\z/
          # A date stands for its whole day, where Ransack would read its midnight.
          AT_END_OF_DAY = %w[lteq gt].freeze

          attr_reader :name #: String
          attr_reader :filter #: PageFilter?

          #: (OpenPage, RansackCheck, String, PageFilter?) -> void
          def initialize(opened, ransack, name, filter)
            @opened = opened
            @model = opened.registration.model
            @name = name
            @filter = filter
            @found = ransack.attributes(inputs.first || "#{name}_eq").to_a
          end

          #: () -> bool
          def usable?
            (ransack? && (@model.has_attribute?(name) || @opened.secrets.rule.select([name]).empty?)) || !own.nil?
          end

          # Whether Ransack knows it.
          #: () -> bool
          def ransack? = @found.any?

          # Whether it is the app's own SQL, for which no column can stand.
          #: () -> bool
          def custom? = @found.any?(&:ransacker) || @found.any? { |one| one.name != name }

          # The keys that the page sends for it.
          #: () -> Array[String]
          def inputs = filter&.inputs.to_a.select { |key| PageFilter.stem(key) == name }

          # The resource's own column, where that is all that it is.
          #: () -> Records::Attribute?
          def own
            return if custom? || !@model.columns_hash.key?(name) || !@opened.secrets.rule.comparable?(@model, name)

            Records::Attribute.new(@model, name)
          end

          # Whether a default filter on it gives away no column that the pages do not show, but for a timestamp.
          #: (ReadableAttributes) -> bool
          def tells_nothing?(readable)
            link = filter&.association
            return !link.belongs_to? if link

            ransacker? ? reads_only?(readable.names) : ransack? && TIMESTAMPS.include?(name)
          end

          # With `spellings`, an enum also takes the stored values that its filter offers, which must then be drawn.
          #: (spellings: bool) -> Hash[Symbol, untyped]
          def vocabulary(spellings:)
            if ransacker? && !enum
              return { name:,
                       family: Records::Attribute::FAMILIES.fetch(@found.first.type, :text) }
            end

            known = attribute.vocabulary.merge(name:)
            offered = spellings ? offered_values : {} #: Hash[String, String]
            ransacker? ? known.merge(values: known[:values] | offered.keys) : known.merge(spellings: offered)
          end

          #: () -> Hash[Symbol, untyped]
          def description
            ransacker? && !enum ? { name:, type: @found.first.type } : attribute.description.merge(name:)
          end

          # A value that the core has read, as the page would send it for that test.
          #: (String, String) -> String
          def sent(value, test)
            day = AT_END_OF_DAY.include?(test) && value.match?(DAY)
            return "#{value} 23:59:59.999999" if day && vocabulary(spellings: false)[:family] == :datetime

            ransacker? ? value : enum.to_h.fetch(value, value).to_s
          end

          private

          #: (Array[String]) -> bool
          def reads_only?(columns)
            names = @found.flat_map { |one| SqlCheck.names(RansackCheck.sql(one)).map(&:last) }
            names.none?(/\Aselect\z/i) && ((names & @model.column_names) - columns).empty?
          end

          #: () -> bool
          def ransacker? = @found.any?(&:ransacker)

          # The column behind it, in whichever model.
          #: () -> Records::Attribute
          def attribute
            found = @found.first or return Records::Attribute.new(@model, name)

            Records::Attribute.new(found.klass, found.klass.attribute_aliases.fetch(found.attr_name, found.attr_name))
          end

          #: () -> Hash[String, untyped]?
          def enum = attribute.then { |one| one.stored_values if one.family == :enum }

          #: () -> Hash[String, String]
          def offered_values
            stored = enum.to_h.to_h { |enum_name, value| [value.to_s, enum_name] }.except(*enum.to_h.keys)
            return stored if stored.empty? || (filter && !filter&.select?)

            stored.slice(*filter&.choices.to_a.pluck(:value))
          end
        end
      end
    end
  end
end
