# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A search of one resource's readable texts and keys, on every tab that this user is shown.
      class ResourceSearch
        # @rbs @opener: PageOpener
        # @rbs @words: Array[String]

        #: (CallContext, Registration, Array[String]) -> void
        def initialize(context, registration, words)
          @opener = PageOpener.new(context, registration)
          @words = words
        end

        # Each says whether it is `exact`. Most resources have none, so their pages are tried only once one is found.
        #: (Integer) -> Array[Hash[Symbol, untyped]]
        def first(count)
          found, assumed = Pages::RenderCheck.assuming { matches(count) }
          found.any? && assumed ? matches(count) : found
        end

        private

        #: () -> Registration
        def registration = @opener.registration

        #: (Integer) -> Array[Hash[Symbol, untyped]]
        def matches(count)
          NestedIndex.open(@opener, filters: Index::WHOLE.fetch(:filters)) do |index|
            next [] unless index.rows.keyed? || (index.lists_records? && registration.model.composite_primary_key?)

            found = Records::TextSearch.new(on_tabs(index), attributes(index.readable), @words).first(count)
            labels = RecordLabels.new(index)
            found.map { |match| describe(match.fetch(:record), labels, index.opened).merge(match.except(:record)) }
          end
        end

        #: (ReadableAttributes) -> Array[Records::Attribute]
        def attributes(readable)
          readable.stored.select do |attribute|
            attribute.family == :text || attribute.name == registration.model.primary_key
          end
        end

        # A tab that hands over less than the first page would let its hidden values be searched.
        #: (Index) -> Records::Rows
        def on_tabs(index)
          return index.rows unless index.rows.keyed?

          tabs = (index.tabs.shown - [index.tabs.applied]).filter_map do |tab|
            @opener.if_offered do
              NestedIndex.open(@opener, tab:, filters: Index::WHOLE.fetch(:filters)) do |other|
                if other.rows.keyed? && (attributes(index.readable).map(&:name) - other.readable.names).empty?
                  other.rows
                end
              end
            end
          end
          tabs.empty? ? index.rows : Records::Rows.any_of([index.rows, *tabs])
        end

        #: (untyped, RecordLabels, OpenPage) -> Hash[Symbol, untyped]
        def describe(record, labels, opened)
          label = labels.of(record)
          keyed = !opened.secrets.rule.withheld.intersect?(Array(registration.model.primary_key))
          opened.secrets.add_record(record)
          id = Records::Value.encode(record.id) if keyed
          { resource: registration.name, id:, label:, url: url(record, opened) }
        end

        # Nil where the resource has no show page, or its address holds a secret.
        #: (untyped, OpenPage) -> String?
        def url(record, opened)
          opened.secrets.reads.unless_read(record) do
            ids = { id: record.to_param }
            if registration.needs_parent?
              ids[registration.parent.to_param] =
                UrlIds.new(registration).parent_id_of(record)
            end
            @opener.url("show", ids, opened.visit.request) if ids.values.all?
          end
        end
      end
    end
  end
end
