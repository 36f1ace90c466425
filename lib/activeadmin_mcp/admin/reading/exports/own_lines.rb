# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Exports
        # The rows of a CSV download for which the app builds another query than for its index: one that leaves some
        # records out, selects more, or has a line for each of a record's children.
        class OwnLines
          # @rbs @relation: untyped

          NO_RECORDS = "The lines of the app's CSV are not this index's records. query gives those, and " \
                       "`mcp downloads: %i[csv]` opens the app's own file."
          # A query that holds the present time is never the same twice.
          TIME = /\d{4}-\d\d-\d\d[ T][\d:.]+/

          # What decides a page's rows and their values. Nil if it has no query.
          #: (OpenPage) -> String?
          def self.statement(opened) = opened.page.try(:except, :limit, :offset, :order, :includes, :preload)&.to_sql

          # Nil where the download has the index's own `statement`. Only rows with a key can be matched to other lines.
          #: (OpenPage, String?, Records::Rows) -> OwnLines?
          def self.find(download, listed, rows)
            own = statement(download)
            return if rows.keyed? ? own == listed : own&.remove(TIME) == listed&.remove(TIME)

            relation = download.page.try(:except, :limit, :offset)
            keyed = relation.is_a?(ActiveRecord::Relation) && Records::Selection.new(relation).rows.keyed?
            keyed && rows.keyed? ? new(relation) : raise(Refusal.new(:not_available, NO_RECORDS))
          end

          #: (untyped) -> void
          def initialize(relation)
            @relation = relation
          end

          # Each record's lines, or its `first`. A join that selects nothing only repeats a record.
          #: (Array[untyped], first: bool) -> Array[untyped]
          def of(records, first:)
            keys = records.map(&:id)
            lines = @relation.where(@relation.primary_key => keys).group_by(&:id)
            keys.flat_map { |key| first || @relation.select_values.empty? ? lines[key].to_a.first(1) : lines[key].to_a }
          end
        end
      end
    end
  end
end
