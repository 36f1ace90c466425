# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # How two stored copies of a record differ.
      class Changes
        # @rbs @after: untyped
        # @rbs @before: untyped

        #: (untyped, untyped) -> void
        def initialize(before, after)
          @before = before
          @after = after
        end

        #: () -> Array[String]
        def columns
          old, new = [@before, @after].map(&:attributes_before_type_cast)
          @before.class.column_names.reject { |name| old[name] == new[name] }
        end

        # Either copy may lack some columns.
        #: () -> bool
        def none? = !columns.intersect?(@before.attribute_names & @after.attribute_names)

        # `values` are the record's as its page has it. The page's own query may put something else in a
        # column's place, and then that column is left out.
        #: (Reading::ReadableAttributes, Hash[String, untyped]) -> Hash[String, untyped]
        def readable(readable, values)
          names = columns & values.keys
          old = readable.values(@before, names)
          new = readable.values(@after, names)
          names.select { |name| new[name] == values[name] }.to_h { |name| [name, [old[name], new[name]]] }
        end
      end
    end
  end
end
