# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Tells an index's page size from a cap, such as that of a top ten, past which no page leads.
      class Paging
        # @rbs @query: Hash[String, untyped]
        # @rbs @opened: OpenPage

        # `query` is the one that the index was opened with.
        #: (OpenPage, Hash[String, untyped]) -> void
        def initialize(opened, query)
          @opened = opened
          @query = query
        end

        # The rows of all the pages, given the first. `touched` says that the app's code has handled it.
        #: (untyped, touched: bool) -> untyped
        def all_from(first, touched:)
          size = first.limit_value
          capped = size && (touched || own?) && second_offset != first.offset_value.to_i + size
          capped ? first : first.except(:limit, :offset)
        end

        private

        #: () -> bool
        def own?
          controller = @opened.controller
          controller.own_collection? ||
            controller.method_of(:apply_pagination).owner != RenderHooks
        end

        #: () -> Integer?
        def second_offset
          query = @query.merge(Kaminari.config.param_name.to_s => "2")
          opener = @opened.opener
          opener.if_offered do
            opener.open("index", query:) { |second| second.reach { second.page.try(:offset_value) } }
          end
        end
      end
    end
  end
end
