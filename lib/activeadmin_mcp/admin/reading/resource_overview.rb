# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What this user can read of a resource, without reading any of it.
      class ResourceOverview
        # @rbs @associations: Array[Association]?
        # @rbs @index: Index?
        # @rbs @show: Pages::ShowProbe

        attr_reader :opened #: OpenPage
        attr_reader :readable #: ReadableAttributes

        # Raises what keeps this user from both its index and its show page.
        #: [T] (CallContext, Registration, ?String?) { (ResourceOverview) -> T } -> T
        def self.open(context, registration, parent_id = nil, &block)
          sample = NestedResource.new(context, registration).sample_parent_id unless parent_id
          opener = PageOpener.new(context, registration, sample)
          found = opener.if_offered { at(opener, &block) } if sample
          found || at(PageOpener.new(context, registration, parent_id), &block)
        end

        #: [T] (PageOpener) { (ResourceOverview) -> T } -> T
        def self.at(opener)
          Index.open(opener) { |index| yield new(index.opened, index.show, index) }
        rescue Refusal => e
          show = Pages::ShowProbe.new(opener)
          # An index may need more of its parent than a blank one has.
          blank = e.code == "failed" && opener.registration.needs_parent? && !opener.parent_id
          raise unless blank || (%w[not_available not_authorized refused].include?(e.code) && show.some_record?)

          opener.context.in_namespace([opener.registration]) do |visit|
            yield new(OpenPage.new(opener, visit, UndispatchedController.build(visit, opener.registration)), show, nil)
          end
        end

        #: (OpenPage, Pages::ShowProbe, Index?) -> void
        def initialize(opened, show, index)
          @opened = opened
          @show = show
          @index = index
          @readable = index&.readable ||
                      ReadableAttributes.new(opened.registration, opened.secrets) { show.hands_everything? ? :all : [] }
        end

        # Whether this user can open its :index, some record's :show page, or :either.
        #: (Symbol) -> bool
        def page?(name) = name == :show ? @show.some_record? : name == :either || !@index.nil?

        #: () -> Array[Association]
        def associations
          @associations ||= Associations.new(opened.context, readable).then { |all| all.usable(all.names) }
        end

        # The associations whose attributes `q` can compare, as in team_name_cont.
        #: () -> Array[String]
        def filter_through = @index ? associations.select { |one| one.filters.any? }.map(&:name) : []

        #: () -> Hash[Symbol, untyped]
        def tabs = { scopes: @index&.tabs&.shown.to_a, default_scope: @index&.tabs&.applied }.compact

        #: () -> Hash[Symbol, untyped]
        def searching
          index = @index or return { filters: [], scopes: [], sortable: [] }
          groupable_filters = GroupPlan.new(index, Associations.new(opened.context, readable), [], nil).groupable
          { filters: Filters::FilterList.new(index).to_a, **{ filter_through:, groupable_filters: }.compact_blank,
            **tabs, sortable: SortPlan.new(index).sortable }.compact
        end

        # What `show` gives of the first row, and `query` does not. The block gives a RecordPage's `form_fields`.
        #: () { (String) -> untyped } -> Hash[Symbol, untyped]
        def only_in_show
          return {} if readable.everything? || opened.registration.only || !@show.some_record?

          id = first_id or return {}
          parent_id = opened.opener.parent_id
          RecordPage.open(opened.context, opened.registration, id:, parent_id:, form_fields: yield(id)) do |page|
            beyond(page.readable)
          end
        rescue Refusal => e
          e.code == "timeout" ? raise : {}
        end

        private

        #: (ReadableAttributes) -> Hash[Symbol, untyped]
        def beyond(shown)
          more = Associations.new(opened.context, shown).then { |all| all.usable(all.names) }
          { attributes: shown.attributes.except(*readable.names).values.map(&:description),
            associations: more.map(&:name) - associations.map(&:name) }.compact_blank
        end

        #: () -> String?
        def first_id
          @index&.then { |index| index.rows.once.take&.to_param if index.rows.keyed? && opened.dispatched? }
        end
      end
    end
  end
end
