# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A record as the database has it now, whatever the app has done to its own copy.
    module Stored
      #: (untyped) -> untyped
      def self.copy(record) = record.class.uncached { row(record).strict_loading(false).take }

      # An HMAC, so that it gives away no value. Nil for a record without a row or a key.
      #: (untyped) -> String?
      def self.version(record)
        model = record.class
        return unless model.primary_key

        query = row(record).select(*model.column_names.sort.map { |name| model.arel_table[name] })
        values = model.uncached { model.with_connection { |connection| connection.select_rows(query.arel) } }.first
        key = Rails.application.key_generator.generate_key("activeadmin_mcp version")
        values && OpenSSL::HMAC.hexdigest("SHA256", key, [model.table_name, *values].map { |one| exact(one) }.join)[0, 32]
      end

      #: (untyped) -> untyped
      def self.row(record)
        model = record.class.base_class
        model.unscoped.where(Array(model.primary_key).to_h { |name| [name, record.attribute_in_database(name)] })
      end

      #: (untyped) -> String
      def self.exact(value) = value.nil? ? "nil" : (value.is_a?(Time) ? value.to_r : value).to_s.b.dump

      private_class_method :row, :exact
    end
  end
end
