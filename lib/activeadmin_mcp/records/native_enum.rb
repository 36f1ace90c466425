# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # The labels of a PostgreSQL enum, in their order.
    module NativeEnum
      # By the column, which is a new object once the schema is read again.
      KNOWN = ObjectSpace::WeakMap.new

      #: (untyped, String) -> Array[String]?
      def self.labels(model, name)
        column = model.columns_hash[name] or return

        KNOWN[column] ||= model.with_connection do |connection|
          type = connection.quote(column.sql_type_metadata.oid)
          connection.select_values("SELECT enumlabel FROM pg_enum WHERE enumtypid = #{type} ORDER BY enumsortorder",
                                   "SCHEMA")
        end
      end
    end
  end
end
