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
        def columns
          on_index do |index|
            every = Exports::Columns.new(Pages::CsvExport.new(index.opened), QueryPlan.new(index, {}), every: true)
            drawn = every.all.reject { |column| column.header == column.attribute&.name }
            describe(index.readable.names) +
              drawn.map { |column| { name: column.header, family: column.attribute&.family || :text, drawn: true } }
          end.to_a
        end

        # Those of the names that are attributes.
        #: (Array[String]) -> Array[Hash[Symbol, untyped]]
        def describe(names)
          model = @opener.registration.model
          (names & model.attribute_names).map do |name|
            { name:, labels: [model.human_attribute_name(name)], family: Records::Attribute.new(model, name).family }
          end
        end

        # As CSV texts, which have the key too. A record that is not on the index is left out.
        #: (Array[String], Array[String]) -> Array[String]
        def of(ids, names)
          return [] if ids.empty?

          on_index do |index|
            key = Array(index.registration.model.primary_key)
            if (key - index.readable.names).empty?
              writer = Exports::CsvWriter.new(index.opened, QueryPlan.new(index, {}), headers: key | names)
              ids.each_slice(BATCH).map { |some| write(writer, index.rows, some) }
            end
          end.to_a
        end

        private

        #: (Exports::CsvWriter, Records::Rows, Array[String]) -> String
        def write(writer, rows, ids)
          keys = ids.map { |id| id.delete_prefix(Ids::Spelling::PREFIX) }
          StringIO.new.binmode.tap { |io| writer.write(rows.with(Ids::Key.among(rows.relation, keys)), [], io) }.string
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
