# frozen_string_literal: true

module ActiveadminMcp
  # What is secret in one call. The rule for names is the core's; this feeds it models and records.
  class Secrets
    # @rbs @attributes: Hash[untyped, Array[String]]
    # @rbs @catalog: Catalog
    # @rbs @concealed: Array[String]
    # @rbs @documents: Hash[untyped, Array[String]]
    # @rbs @registration: Admin::Registration
    # @rbs @secret_keys: Hash[String, bool]
    # @rbs @values: Set[String]
    # @rbs @withheld: Array[String]?

    DOCUMENT = ActiveModel::Type::Helpers::Mutable

    #: () -> Core::SecretRule
    def self.rule
      @rule ||= Core::SecretRule.new([*Admin.filter_attributes, *ActiveadminMcp.config.secret_attributes])
    end

    #: () -> void
    def self.reset
      @rule = nil
    end

    #: (Catalog, Admin::Registration) -> void
    def initialize(catalog, registration)
      @catalog = catalog
      @registration = registration
      @attributes = {}
      @concealed = []
      @documents = {}
      @secret_keys = {}
      @values = Set.new
    end

    # A model's secret attributes. `reveal:` counts only where the call's own resource says it.
    #: (untyped) -> Array[String]
    def attributes(model)
      @attributes[model] ||= begin
        own = @registration.holds?(model)
        hide = @catalog.registrations_of(model).flat_map(&:hide) + (own ? @concealed : [])
        among(model, hide:, reveal: own ? @registration.reveal : [])
      end
    end

    # What the call's own resource does not let be read. Another registration's `hide:` is its own affair.
    #: () -> Array[String]
    def withheld = @withheld ||= among(@registration.model, hide: @registration.hide, reveal: @registration.reveal)

    # Treats more of the resource's attributes as secret, from now on.
    #: (Array[String]) -> void
    def conceal(names)
      @concealed |= names
      @attributes.clear
    end

    # Notes a record's secret values, and any `earlier` ones, so that they are filtered from the result.
    #: (untyped, ?Hash[String, untyped]) -> void
    def learn(record, earlier = {})
      return unless record.is_a?(ActiveRecord::Base)

      attributes(record.class).each do |name|
        add(earlier[name])
        add(read(record, name))
      end
      documents(record.class).each { |name| add_within(read(record, name)) }
      # Devise and has_secure_password keep a new password outside the attributes.
      add(record.instance_variable_get(:@password))
    end

    # Whether a text holds one of a record's secret values, however short.
    #: (String, untyped) -> bool
    def in?(text, record)
      names = record.is_a?(ActiveRecord::Base) ? attributes(record.class) : [] #: Array[String]
      names.map { |name| read(record, name).to_s.squish }.compact_blank.any? { |value| text.include?(value) }
    end

    # Notes a secret that no record holds yet.
    #: (untyped) -> void
    def learn_value(value) = add(value)

    # Notes the values under secret names, at any depth, and gives those names.
    #: (untyped) -> Array[String]
    def learn_params(params)
      keys = all_keys(params).map(&:to_s).uniq
      secret = select(keys)
      keys.each { |key| @secret_keys[key] = secret.include?(key) }
      add_within(params)
      secret
    end

    # For the log's Parameters line: the secret names in some params, and any text that holds a secret value.
    #: (untyped) -> Array[untyped]
    def log_filters(params)
      names = learn_params(params)
      return names if @values.empty?

      known = Regexp.union(@values.to_a.compact_blank)
      by_value = ->(_name, text) { text.replace("[FILTERED]") if text.is_a?(String) && known.match?(text.scrub) }
      [*names, by_value]
    end

    # The secret ones among labels and field names.
    #: (Array[String]) -> Array[String]
    def select(names) = names.empty? ? [] : Secrets.rule.select(names.map { |name| [name, nil] }, exceptions)

    #: () -> Hash[Symbol, untyped]
    def to_h
      in_markdown = @values.map { |value| value.lines.map { |line| Admin::Reading::Markdown.escape(line).strip } }
      { exceptions:, values: [*@values, *in_markdown.flat_map { |lines| [lines.join(" "), lines.join("\n")] }].uniq }
    end

    private

    # A subclass's rows come with its base class's.
    #: (untyped, hide: Array[String], reveal: Array[String]) -> Array[String]
    def among(model, hide:, reveal:)
      encrypted = [model, *model.descendants].flat_map { |one| one.encrypted_attributes.to_a.map(&:to_s) }
      Secrets.rule.attributes(model.attribute_types, { hide: hide + encrypted, reveal: })
    end

    #: () -> Hash[Symbol, Array[String]]
    def exceptions
      model = @registration.model if @registration.active_record?
      reveal = @registration.reveal | (model ? model.attribute_names - attributes(model) : [])
      { hide: @registration.hide | @attributes.values.flatten, reveal: }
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
    def secret_key?(key) = @secret_keys.fetch(key) { @secret_keys[key] = select([key]).any? }

    #: (untyped) -> void
    def add(value)
      case value
      when nil, true, false then nil
      when Hash then add(value.values)
      when Array then value.each { |item| add(item) }
      else @values << value.to_s.scrub
      end
    end
  end
end
