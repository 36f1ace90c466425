# frozen_string_literal: true

module ActiveadminMcp
  # What is secret in one call. The rule for names is the core's; this feeds it models and records.
  class Secrets
    # @rbs @attributes: Hash[untyped, Array[String]]
    # @rbs @catalog: Catalog
    # @rbs @registration: Admin::Registration
    # @rbs @values: Set[String]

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
      @values = Set.new
    end

    # A model's secret attributes. `reveal:` counts only where the call's own resource says it.
    #: (untyped) -> Array[String]
    def attributes(model)
      @attributes[model] ||= begin
        hide = @catalog.registrations_of(model).flat_map(&:hide) + model.encrypted_attributes.to_a.map(&:to_s)
        reveal = @registration.holds?(model) ? @registration.reveal : []
        columns = model.attribute_types.map { |name, type| [name, type.type] }
        Secrets.rule.select(columns, { hide:, reveal: })
      end
    end

    # Notes a record's secret values, and any `earlier` ones, so that they are filtered from the result.
    #: (untyped, ?Hash[String, untyped]) -> void
    def learn(record, earlier = {})
      return unless record.is_a?(ActiveRecord::Base)

      attributes(record.class).each do |name|
        add(earlier[name])
        add(read(record, name))
      end
      # Devise and has_secure_password keep a new password outside the attributes.
      add(record.instance_variable_get(:@password))
    end

    # The secret ones among labels and field names.
    #: (Array[String]) -> Array[String]
    def select(names) = Secrets.rule.select(names.map { |name| [name, nil] }, exceptions)

    #: () -> Hash[Symbol, untyped]
    def to_h
      { exceptions:, values: @values.flat_map { |value| [value, Admin::Reading::Markdown.escape(value)] }.uniq }
    end

    private

    #: () -> Hash[Symbol, Array[String]]
    def exceptions
      model = @registration.model if @registration.active_record?
      harmless = model ? model.attribute_names - attributes(model) : []
      { hide: @registration.hide | @attributes.values.flatten, reveal: @registration.reveal | harmless }
    end

    #: (untyped, String) -> untyped
    def read(record, name)
      record[name] if record.has_attribute?(name)
    rescue ActiveRecord::Encryption::Errors::Base
      # What cannot be decrypted cannot be in the result either.
      nil
    end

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
