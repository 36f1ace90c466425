# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # A record as the database has it now, whatever the app has done to its own copy.
    module Stored
      #: (untyped) -> untyped
      def self.copy(record)
        model = table_model(record)
        # Without a scope, the model keeps the statement for the next call.
        found = model.uncached { (model.scope_attributes? ? model.unscoped : model).find_by(key(record)) }
        found&.tap { found.strict_loading!(false) }
      end

      # An HMAC, so that it gives away no value. Nil for a record without a row or a key.
      #: (untyped) -> String?
      def self.version(record)
        model = table_model(record)
        return unless model.primary_key

        query = model.unscoped.where(key(record)).arel
        row = model.uncached { model.with_connection { |connection| connection.select_one(query) } }
        values = row&.values_at(*model.column_names.sort)
        values && Signature.of("version", [model.table_name, *values].map { |value| exact(value) }.join)[0, 32]
      end

      # The same for a record that has just been loaded, with no query.
      #: (untyped) -> String
      def self.digest(record) = Signature.of("version", content(record))

      # Its columns as text, but for those left `out`.
      #: (untyped, ?out: Array[String]) -> String
      def self.content(record, out: [])
        record.attributes_before_type_cast.except(*out).sort.map { |_, value| exact(value) }.join
      end

      # The columns that Active Record writes by itself.
      #: (untyped) -> Array[String]
      def self.stamps(model) = [*model.all_timestamp_attributes_in_model, model.locking_column]

      # Names the shard, the database and the schema that a model's rows are in just now. Each tenant's may have the
      # same ids.
      #: (untyped) -> String
      def self.database(model)
        schema = model.with_connection { |db| db.try(:schema_search_path) || db.try(:current_database) }
        # A file inside the app moves with each release.
        name = model.connection_db_config.database.to_s.delete_prefix("#{Rails.root}/")
        "#{model.current_shard} #{name} #{schema}"
      end

      #: (untyped) -> Hash[untyped, untyped]
      def self.key(record) = Array(record.class.primary_key).to_h { |name| [name, record.attribute_in_database(name)] }

      # Its STI type may have changed. A subclass without one must stay what it is.
      #: (untyped) -> untyped
      def self.table_model(record) = record.class.descends_from_active_record? ? record.class : record.class.base_class

      #: (untyped) -> String
      def self.exact(value)
        if value.nil?
          "nil"
        else
          (value.is_a?(Time) ? value.to_r : value).to_s.b.dump
        end
      end

      private_class_method :table_model, :exact
    end
  end
end
