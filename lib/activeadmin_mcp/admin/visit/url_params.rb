# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The rule for whether a record's `to_param` may be told.
    class UrlParams
      # @rbs @listed: Hash[untyped, Array[String]]
      # @rbs @secrets: Secrets

      #: (Secrets) -> void
      def initialize(secrets)
        @secrets = secrets
        @listed = {}
      end

      # Under `only:`, it must be the primary key or a listed attribute, since it could be made of any other.
      # The caller watches for secrets that it reads.
      #: (untyped) -> String?
      def of(record)
        param = record.to_param
        return param if !record.is_a?(ActiveRecord::Base) || rule.allows_text?(record.class)

        values = listed(record.class).filter_map { |name| record[name].to_s if record.has_attribute?(name) }
        param if [key_of(record), *values].include?(param)
      end

      # Whether an id that the app has put in an address may be told. `records` are those that it may be made of.
      #: (untyped, String, Array[untyped]) -> bool
      def tells?(model, id, records)
        own = records.grep(model)
        return open_key?(model) if by_key?([model, *own.map(&:class)].uniq)

        named = own.find { |record| named?(record, id) }
        return tells_of?(named, id) if named
        return open_key?(model) if own.any? { |record| key_of(record) == id }

        rule.secret(model).empty? && rule.allows_text?(model)
      rescue AppError => e
        AppError.expect(e) || false
      end

      private

      #: () -> HiddenAttributes
      def rule = @secrets.rule

      #: (untyped) -> String?
      def key_of(record) = record.to_key&.join(record.class.param_delimiter)

      #: (Array[untyped]) -> bool
      def by_key?(models) = models.all? { |model| Records.stock?(model, %i[to_param]) }

      #: (untyped) -> bool
      def open_key?(model) = !rule.secret(model).intersect?(Array(model.primary_key))

      #: (untyped, String) -> bool
      def named?(record, id)
        record.to_param == id
      rescue ActiveModel::MissingAttributeError
        false
      end

      # A copy is asked, since the record may remember what it made of a secret.
      #: (untyped, String) -> bool
      def tells_of?(record, id)
        copy = record.class.instantiate(record.attributes_for_database).tap { |one| one.strict_loading!(false) }
        @secrets.reads.unless_read(copy) { of(copy) } == id
      end

      #: (untyped) -> Array[String]
      def listed(model) = @listed[model] ||= model.column_names.select { |name| rule.comparable?(model, name) }
    end
  end
end
