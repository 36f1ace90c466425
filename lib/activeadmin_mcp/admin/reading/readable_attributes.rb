# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The attributes of a resource that this user may read: those that the HiddenAttributes allows, and their pages
      # show.
      class ReadableAttributes
        # @rbs @attributes: Hash[String, Records::Attribute]?
        # @rbs @by_name: Hash[String, Records::Attribute]
        # @rbs @everything: bool
        # @rbs @lacking: Array[String]
        # @rbs @model: untyped
        # @rbs @secrets: Secrets
        # @rbs @stored: Array[Records::Attribute]?

        attr_reader :registration #: Registration
        attr_reader :names #: Array[String]

        # Whether a decorator puts its own value in an attribute's place, and does not just delegate.
        #: (untyped, String) -> bool
        def self.overridden_by?(decorator, name)
          return false if decorator.nil? || decorator <= ActiveRecord::Base || !decorator.method_defined?(name)

          reader = decorator.instance_method(name)
          # Draper's own methods only delegate, or decorate an association.
          return false if reader.source_location&.first.to_s.include?("/lib/draper/")

          Object.ancestors.exclude?(reader.owner) && (%i[rest block] - reader.parameters.map(&:first)).any?
        end

        # The block gives what the pages hand to this user: :all, or the names whose values they draw.
        # `lacking` are the columns that the rows do not hold.
        #: (Registration, Secrets, ?lacking: Array[String]) { () -> (Symbol | Array[String]) } -> void
        def initialize(registration, secrets, lacking: [])
          @registration = registration
          @secrets = secrets
          @lacking = lacking
          @by_name = {}
          @model = registration.model
          handed = registration.only ? nil : yield
          @everything = handed == :all
          listed = registration.only || from_pages(handed)
          wanted = [*@model.primary_key, *listed, *registration.reveal]
          @names = (@model.attribute_names & wanted) - secrets.rule.withheld - lacking
        end

        #: () -> Hash[String, Records::Attribute]
        def attributes = @attributes ||= names.index_with { |name| attribute(name) }

        #: (String) -> Records::Attribute
        def attribute(name) = @by_name[name] ||= Records::Attribute.new(@model, name)

        # Whether a stock page or export hands over every column.
        #: () -> bool
        def everything? = @everything

        # False for a report whose lines have no key.
        #: () -> bool
        def keyed? = !@lacking.intersect?(Array(@model.primary_key))

        # Those that SQL may filter, sort and group by.
        #: () -> Array[Records::Attribute]
        def stored = @stored ||= attributes.values.select(&:stored?)

        # The attributes that come only as the decorator draws them.
        #: () -> Array[String]
        def decorated
          decorator = registration.config.decorator_class or return []
          @model.column_names.select { |name| ReadableAttributes.overridden_by?(decorator, name) }
        end

        # What a page draws is more than `only:` lists.
        #: () -> bool
        def displays? = @secrets.rule.allows_text?(@model)

        # The cells whose text goes into `display`: those that are neither a readable value nor a secret.
        #: (Array[Pages::Column]) -> Array[Pages::Column]
        def displayed(columns)
          drawn = columns.reject { |column| column.redundant?(names) }
          return [] if drawn.empty? || !displays?

          secret = @secrets.rule.select(drawn.flat_map { |column| column.aliases(registration) }.uniq)
          drawn.reject { |column| column.aliases(registration).intersect?(secret) }
        end

        # The model's columns that these draw, and do not hand over.
        #: (Array[Pages::Column]) -> Array[String]
        def only_drawn(columns)
          named = columns.flat_map { |column| [column.title, column.name, column.use&.attribute] }.compact
          (@model.column_names & (named + decorated)) - names - @secrets.rule.withheld
        end

        # The model's columns that are closed only because no page hands them over.
        #: () -> Array[String]
        def unshown = registration.only ? [] : @model.column_names - names - @secrets.rule.withheld - @lacking

        # Without what another parent's pages do not show.
        #: (Array[ReadableAttributes]) -> ReadableAttributes
        def among(others)
          all = [self, *others]
          ReadableAttributes.new(registration, @secrets, lacking: @lacking) do
            all.all?(&:everything?) ? :all : all.map(&:names).reduce(:&).to_a
          end
        end

        #: () -> String
        def display_key = @model.attribute_names.include?("display") ? "_display" : "display"

        #: (untyped, Array[String]) -> Hash[String, untyped]
        def values(record, wanted) = rows([record], wanted).fetch(0)

        # For the records of one query, in which those of one class hold the same attributes.
        #: (Array[untyped], Array[String]) -> Array[Hash[String, untyped]]
        def rows(records, wanted)
          held = {} #: Hash[untyped, Hash[String, Records::Attribute]]
          records.map do |record|
            own = held[record.class] ||= attributes.slice(*wanted).select { |name, _| record.has_attribute?(name) }
            own.transform_values { |attribute| value(attribute, record) }
          end
        end

        # For the core, which filters and cuts these records.
        #: () -> Hash[Symbol, untyped]
        def layout = { key: @model.primary_key || "", display: display_key, revealed: registration.reveal }

        # An overridden reader may make its value of a secret.
        #: (Records::Attribute, untyped) -> untyped
        def value(attribute, record)
          return attribute.read(record) if attribute.stored? || registration.reveal.include?(attribute.name)

          read = @secrets.reads.unless_read(record) { [attribute.read(record)] }
          read ? read.first : "[FILTERED]"
        end

        private

        #: (untyped) -> Array[String]
        def from_pages(handed)
          decorator = registration.config.decorator_class
          handed = @model.column_names if everything?
          drawn = handed.reject { |name| ReadableAttributes.overridden_by?(decorator, name) }
          plain = (drawn - @model.attribute_names).select { |name| Records.plain_reader?(@model, name) }
          (drawn | registration.attributes_behind(plain)) - decorated
        end
      end
    end
  end
end
