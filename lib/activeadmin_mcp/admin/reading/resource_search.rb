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
          open_tab(nil) do |index|
            raise Refusal.invalid_arguments(["Its rows are the lines of a report."]) unless records?(index)

            # Tabs that show the same attributes share a statement.
            groups = [index, *other_tabs(index)].group_by { |one| attributes(one.readable).map(&:name) }.values
            found = groups.flat_map { |tabs| among(tabs, count) }.uniq { |match| match.values_at(:id, :url) }
            found.partition { |match| match[:exact] }.flatten.first(count)
          end
        end

        #: [T] (String?) { (Index) -> T } -> T
        def open_tab(tab, &) = NestedIndex.open(@opener, tab:, filters: Index::WHOLE.fetch(:filters), &)

        #: (Index) -> bool
        def records?(index) = index.rows.keyed? || (index.lists_records? && registration.model.composite_primary_key?)

        #: (Array[Index], Integer) -> Array[Hash[Symbol, untyped]]
        def among(tabs, count)
          index = tabs.fetch(0)
          rows = tabs.one? ? index.rows : Records::Rows.any_of(tabs.map(&:rows))
          labels = RecordLabels.new(index)
          Records::TextSearch.new(rows, attributes(index.readable), @words).first(count).map do |match|
            describe(match.fetch(:record), labels, index.opened).merge(match.except(:record))
          end
        end

        #: (ReadableAttributes) -> Array[Records::Attribute]
        def attributes(readable)
          keys = Array(registration.model.primary_key)
          readable.stored.select { |attribute| attribute.family == :text || keys.include?(attribute.name) }
        end

        #: (Index) -> Array[Index]
        def other_tabs(index)
          return [] unless index.rows.keyed?

          (index.tabs.shown - [index.tabs.applied]).filter_map do |tab|
            @opener.if_offered { open_tab(tab) { |other| other.tap(&:readable) if other.rows.keyed? } }
          end
        end

        #: (untyped, RecordLabels, OpenPage) -> Hash[Symbol, untyped]
        def describe(record, labels, opened)
          label = labels.of(record)
          keyed = !opened.secrets.rule.withheld.intersect?(Array(registration.model.primary_key))
          opened.secrets.add_record(record)
          id = Records::Value.encode(record.id) if keyed
          { resource: registration.name, id:, label:, url: opened.url_of(record) }
        end
      end
    end
  end
end
