# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What this user can read of a resource, without reading any of it.
      class ResourceOverview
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
          raise unless %w[not_available not_authorized refused].include?(e.code) && show.some_record?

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
        def associations = Associations.new(opened.context, readable).then { |all| all.usable(all.names) }

        #: () -> Hash[Symbol, untyped]
        def searching
          index = @index or return { filters: [], scopes: [], sortable: [] }
          declared = DeclaredFilters.new(opened)
          plain = (readable.stored + declared.attributes).uniq(&:name).map(&:description)
          filters = plain.map { |one| readable.names.include?(one[:name]) ? one.except(:values) : one } +
                    declared.custom.map { |name, type| { name:, type: } }
          { filters:, scopes: index.tabs.shown, default_scope: index.tabs.applied,
            sortable: readable.stored.reject { |attribute| attribute.family == :opaque }.map(&:name) }.compact
        end
      end
    end
  end
end
