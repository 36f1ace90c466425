# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # A resource's pages as a browser gets them, with nothing of the gem's between a request and its rows.
      class Browser
        # @rbs @opener: Admin::PageOpener

        # Rows that tie may come in any order, so they get the tools' own.
        module StableOrder
          private

          #: (untyped) -> untyped
          def apply_pagination(chain)
            key = chain.primary_key
            super(key.is_a?(String) && chain.group_values.empty? ? chain.order(chain.arel_table[key].asc) : chain)
          end
        end

        #: (Admin::PageOpener) -> void
        def initialize(opener)
          @opener = opener
        end

        # The keys of the index's first page, and how many records it has in all.
        #: (Hash[String, untyped]) -> [Array[untyped], Integer]
        def rows(query)
          index(query) do |opened|
            page = opened.page
            rows = Records::Selection.new(page.except(:limit, :offset, :order)).rows
            # The lines of a report come in an order of the tools' own.
            keys = rows.keyed? ? page.map { |record| Records::Value.encode(record.id) }.uniq : [] #: Array[untyped]
            [keys, rows.total]
          end
        end

        #: (Hash[String, untyped]) -> Array[untyped]
        def records(query) = index(query) { |opened| opened.page.to_a }

        # With its tabs and its sidebars.
        #: (Hash[String, untyped]) -> untyped
        def index_page(query) = index(query) { |opened| parse { opened.draw_content } }

        #: (String, ?String?) -> untyped
        def page(action, id = nil)
          @opener.open(action, id:) do |opened|
            opened.reach { id ? Admin::RecordLookup.record(opened.controller, id) : opened.controller.build_resource }
            parse { opened.draw_content }
          end
        end

        private

        #: [T] (Hash[String, untyped]) { (Admin::OpenPage) -> T } -> T
        def index(query)
          @opener.open("index", query:, prepare: ->(controller) { controller.instance.extend(StableOrder) }) do |opened|
            opened.reach { opened.page }
            yield opened
          end
        end

        #: () { () -> String } -> untyped
        def parse(&)
          require "nokogiri"
          Nokogiri::HTML5(Admin::Html::ChoiceLimit.apply(&).first)
        end
      end
    end
  end
end
