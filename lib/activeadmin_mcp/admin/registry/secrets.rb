# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The secret values that one call has met, which the core filters from its result.
    class Secrets
      # @rbs @documents: Hash[untyped, Array[String]]
      # @rbs @registration: Registration
      # @rbs @secret_keys: Hash[String, bool]
      # @rbs @values: Hash[String, Array[String]?]

      DOCUMENT = ActiveModel::Type::Helpers::Mutable

      # What a form has said of the caller's attributes: those that are `harmless`, or at last those to `hide`.
      attr_accessor :form_names #: Hash[Symbol, Array[String]]?
      attr_reader :rule #: HiddenAttributes
      attr_reader :reads #: SecretReads

      #: (Catalog, Registration, ?Hash[untyped, Array[String]]) -> void
      def initialize(catalog, registration, foreign = {})
        @registration = registration
        @rule = HiddenAttributes.new(catalog, registration, foreign)
        @reads = SecretReads.new(catalog, @rule)
        @documents = {}
        @secret_keys = {}
        @values = {}
      end

      # Notes a record's secret values, and any `earlier` ones, so that they are filtered from the result.
      #: (untyped, ?Hash[String, untyped]) -> void
      def add_record(record, earlier = {})
        return unless record.is_a?(ActiveRecord::Base)

        secret = rule.secret(record.class)
        # A stored copy has harmless values too.
        secret -= HiddenAttributes.copies(record.class) if secret.any?
        secret.each { |name| add([earlier[name], read(record, name)]) }
        documents(record.class).each { |name| add_within(read(record, name)) }
        # Devise and has_secure_password keep a new password outside the attributes.
        add(record.instance_variable_get(:@password))
      end

      # Forgets the records that it has met, between the batches of a long read.
      #: () -> void
      def release
        @values.clear
        reads.release
      end

      # Notes a secret that no record holds yet.
      #: (untyped) -> void
      def add_value(value) = add(value)

      # Notes the values under secret names, at any depth, and gives those names.
      #: (untyped) -> Array[String]
      def add_params(params)
        keys = all_keys(params).map(&:to_s).uniq
        secret = rule.select(keys)
        keys.each { |key| @secret_keys[key] = secret.include?(key) }
        add_within(params)
        secret
      end

      # For the log's Parameters line: the secret names in some params, and any text that holds a secret value.
      #: (untyped) -> Array[untyped]
      def log_filters(params)
        names = add_params(params)
        return names if @values.empty?

        known = Regexp.union(@values.keys.compact_blank)
        by_value = ->(_name, text) { text.replace("[FILTERED]") if text.is_a?(String) && known.match?(text.scrub) }
        [*names, by_value]
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = { exceptions: rule.exceptions, values: }

      # Each as it is, and as Markdown would spell it.
      #: () -> Array[String]
      def values = @values.keys | @values.keys.flat_map { |value| @values[value] ||= in_markdown(value) }

      private

      #: (String) -> Array[String]
      def in_markdown(value)
        lines = value.lines.map { |line| Html::Markdown.escape(line).strip }
        [lines.join(" "), lines.join("\n")]
      end

      #: (untyped, String) -> untyped
      def read(record, name)
        record[name] if record.has_attribute?(name)
      rescue ActiveRecord::Encryption::Errors::Base
        # What cannot be decrypted cannot be in the result either.
        nil
      end

      # The JSON and serialized columns, whose keys may be secret.
      #: (untyped) -> Array[String]
      def documents(model)
        @documents[model] ||= model.attribute_types.select { |_, type| type.is_a?(DOCUMENT) }.keys -
                              (@registration.holds?(model) ? @registration.reveal : [])
      end

      #: (untyped) -> void
      def add_within(value)
        case value
        when Array then value.each { |item| add_within(item) }
        when Hash then value.each { |key, item| secret_key?(key.to_s) ? add(item) : add_within(item) }
        end
      end

      #: (untyped) -> Array[String]
      def all_keys(value)
        case value
        when Hash then value.keys + all_keys(value.values)
        when Array then value.flat_map { |item| all_keys(item) }
        else []
        end
      end

      #: (String) -> bool
      def secret_key?(key) = @secret_keys.fetch(key) { @secret_keys[key] = rule.select([key]).any? }

      #: (untyped) -> void
      def add(value)
        case value
        when nil, true, false then nil
        when Hash then add(value.values)
        when Array then value.each { |item| add(item) }
        else @values[value.to_s.scrub] ||= nil
        end
      end
    end
  end
end
