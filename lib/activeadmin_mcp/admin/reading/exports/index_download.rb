# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Exports
        # The request behind one of an index's download links, for the rows that a query would give.
        class IndexDownload
          # @rbs @filters: Hash[String, untyped]
          # @rbs @opener: PageOpener
          # @rbs @query: Hash[String, untyped]
          # @rbs @rows: Records::Rows

          IGNORED = "q cannot be used: this download ignores it."
          OWN_FILTERS = "The app's own code read q for this file, and may not have applied every filter."

          # `rows` are those that the `params` select, which have been checked.
          #: (PageOpener, Hash[String, untyped], Records::Rows, ?order: String?) -> void
          def initialize(opener, params, rows, order: nil)
            @opener = opener
            @rows = rows
            @filters = params.fetch("q", {})
            tab = params["scope"]&.then { |name| Tabs.find(opener.registration, name)&.id }
            @query = Index.query(tab, @filters, order)
          end

          # It is the page view that the call stands for. The block releases the bypass once the app has found its rows.
          # Unless they are `filtered`, the caller applies the filters.
          #: [T] (String, ?filtered: bool) { (OpenPage, RansackBypass) -> T } -> T
          def open(format, filtered: false)
            scopes = filtered && @filters.any? && @rows.keyed? ? [self] : [] #: Array[untyped]
            bypass = RansackBypass.new(@opener.registration.model, @filters, scopes)
            bypass.hold { @opener.open("index", format:, query: @query, view: true) { |opened| yield opened, bypass } }
          end

          # For a file that the app makes in the block. It gives a note if the app applied the filters by itself.
          #: (String) { (OpenPage) -> void } -> String?
          def draw(format)
            self.open(format, filtered: true) do |opened, bypass|
              read = false
              opened.controller.watch_param("q") { read = true }
              yield opened
              next if @filters.empty? || (@rows.keyed? && bypass.reached?)

              read && !bypass.reached? ? OWN_FILTERS : raise(Refusal.invalid_arguments([IGNORED]))
            end
          end

          # In the place of the filters, which the app's own Ransack might read differently.
          #: (untyped) -> untyped
          def apply(relation) = relation.where(relation.arel_table[relation.primary_key].in(@rows.keys))
        end
      end
    end
  end
end
