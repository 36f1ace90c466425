# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What an export would give this user now, by which an import knows the cells that were left alone.
      class ExportedValues
        # @rbs @opener: PageOpener

        BATCH = 500

        #: (PageOpener) -> void
        def initialize(opener)
          @opener = opener
        end

        #: () -> Array[Hash[Symbol, untyped]]
        def columns = on_index { |index| describe(index.readable.names) }.to_a

        # Those of the names that are attributes.
        #: (Array[String]) -> Array[Hash[Symbol, untyped]]
        def describe(names)
          model = @opener.registration.model
          (names & model.attribute_names).map do |name|
            { name:, labels: [model.human_attribute_name(name)], family: Records::Attribute.new(model, name).family }
          end
        end

        # By each record's id. One that is not on the index is left out.
        #: (Array[String], Array[String]) -> Hash[String, Hash[String, untyped]]
        def of(ids, names)
          return {} if ids.empty?

          on_index do |index|
            ids.each_slice(BATCH).flat_map { |some| values(index, some, names) }.to_h if index.lists_records?
          end.to_h
        end

        private

        #: (Index, Array[String], Array[String]) -> Array[[String, Hash[String, untyped]]]
        def values(index, ids, names)
          keys = ids.index_by { |id| id.delete_prefix(Ids::Spelling::PREFIX) }
          rows = index.rows.with(Ids::Key.among(index.rows.relation, keys.keys))
          records = rows.page(order: [], offset: 0, limit: BATCH)
          records.map { |record| keys[Ids::Key.text(record.id)].to_s }.zip(index.readable.rows(records, names))
        end

        # A user may have forms and no index.
        #: [T] () { (Index) -> T } -> T?
        def on_index(&)
          NestedIndex.open(@opener, **Index::WHOLE, &) if @opener.has?("index")
        rescue Refusal => e
          raise if e.code == "timeout"
        end
      end
    end
  end
end
