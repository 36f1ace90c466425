# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # Values to try a filter with, taken from the index's own records where that can be done.
      class FilterValues
        # @rbs @model: untyped
        # @rbs @records: Array[untyped]

        MOST = 2

        #: (untyped, Array[untyped]) -> void
        def initialize(model, records)
          @model = model
          @records = records
        end

        # Each as a tool is given it, and as the browser sends it.
        #: (String, Array[String]) -> Array[untyped]
        def for(key, offered)
          stored = stored_for(key)
          values = if offered.any?
                     ((offered & stored.map(&:to_s)).first(1) | offered).first(MOST)
                   else
                     [typed(key,
                            stored.first)]
                   end
          values.map { |value| key.end_with?("_in") && offered.any? ? [[value]] * 2 : [value, in_browser(key, value)] }
        end

        private

        #: (String) -> untyped
        def attribute(key)
          Ransack::Search.new(@model, { key => "2000-01-01" }).conditions.first&.attributes&.first
        rescue AppError => e
          AppError.expect(e)
        end

        #: (String) -> Array[untyped]
        def stored_for(key)
          found = attribute(key)
          return [] unless found && found.klass.columns_hash.key?(found.attr_name)

          keys = @records.map(&:id)
          rows = found.klass == @model ? @model.unscoped.where(@model.primary_key => keys) : found.klass.all
          rows.limit(50).pluck(found.attr_name).compact_blank
        end

        #: (String, untyped) -> String
        def typed(key, stored)
          return (stored || Date.current).to_date.iso8601 if stored.respond_to?(:strftime) || dated?(key)
          return stored.to_s.squish[/[[:alnum:]]+/] || "a" if stored.is_a?(String) && key.end_with?("_cont")

          stored.to_s.squish.presence || (key.end_with?("_cont", "_start", "_end") ? "a" : "2")
        end

        #: (String) -> bool
        def dated?(key)
          %i[date datetime].include?(attribute(key)&.type) || key.match?(/(?:date|_at|_on)(?:_[a-z]+)?\z/)
        end

        # The tools take a date for its whole day, as the docs say.
        #: (String, String) -> String
        def in_browser(key, value)
          key.end_with?("_lteq") && attribute(key)&.type == :datetime ? "#{value} 23:59:59.999999" : value
        end
      end
    end
  end
end
