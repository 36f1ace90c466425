# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The rule for which attributes one call may tell of, as the declarations and the models have it. Every road asks
    # this. Where values are read, Reading::ReadableAttributes narrows it further to what the user's pages show.
    class HiddenAttributes
      # @rbs @allowed: Hash[untyped, Hash[untyped, bool]]
      # @rbs @catalog: Catalog
      # @rbs @concealed: Array[String]
      # @rbs @exceptions: Hash[Symbol, Array[String]]?
      # @rbs @foreign: Hash[untyped, Array[String]]
      # @rbs @registration: Registration
      # @rbs @secret: Hash[untyped, Array[String]]
      # @rbs @withheld: Array[String]?

      # The columns in which history gems keep copies of other records, by the column that names their model.
      COPIES = { "item_type" => %w[object object_changes], "auditable_type" => %w[audited_changes] }.freeze

      #: () -> Core::SecretRule
      def self.core
        @core ||= Core::SecretRule.new([*Admin.filter_attributes, *ActiveadminMcp.config.secret_attributes])
      end

      #: () -> void
      def self.reset
        @core = nil
      end

      #: (untyped) -> Array[String]
      def self.copies(model) = COPIES.select { |marker, _| model.has_attribute?(marker) }.values.flatten

      # `registration` is the resource that the call is about. Other models' secrets are the same for each resource,
      # so a call about many shares them in `foreign`.
      #: (Catalog, Registration, ?Hash[untyped, Array[String]]) -> void
      def initialize(catalog, registration, foreign = {})
        @catalog = catalog
        @registration = registration
        @foreign = foreign
        @concealed = []
        @secret = {}
        @allowed = {}
      end

      # A model's secret attributes. `reveal:` counts only where the call's own resource says it.
      #: (untyped) -> Array[String]
      def secret(model)
        @secret[model] ||= begin
          @exceptions = nil
          if @registration.holds?(model)
            among(model, hide: hidden_anywhere(model) + @concealed, reveal: @registration.reveal)
          else
            @foreign[model] ||= among(model, hide: hidden_anywhere(model), reveal: [])
          end
        end
      end

      # What the call's own resource does not let be read. Another registration's `hide:` is its own affair.
      #: () -> Array[String]
      def withheld = @withheld ||= among(@registration.model, hide: @registration.hide, reveal: @registration.reveal)

      # Whether a value is secret under any of its names, which need not be attributes.
      #: (untyped, Array[String]) -> bool
      def secret?(model, names)
        attributes = names.select { |name| model&.has_attribute?(name) }
        return true if attributes.any? && attributes.intersect?(own?(model) ? withheld : secret(model))

        others = attributes.size == names.size ? [] : names - attributes
        others.any? && (others.intersect?(owners(model).flat_map(&:hide)) || select(others).any?)
      end

      # Whether it may be told: it is no secret, and no `only:` leaves it out.
      #: (untyped, Array[String]) -> bool
      def allows?(model, names)
        known = @allowed[model] ||= {}
        known.fetch(names) do
          known[names] = !secret?(model, names) && owners(model).all? do |one|
            one.only.nil? || [*model.primary_key, *one.only, *one.reveal].intersect?(names)
          end
        end
      end

      # Whether SQL may compare a column, which an overridden reader may mask.
      #: (untyped, String) -> bool
      def comparable?(model, name) = allows?(model, [name]) && Records::Attribute.new(model, name).stored?

      # Whether what is drawn of a model's records may be told. It may be made of what `only:` leaves out.
      #: (untyped) -> bool
      def allows_text?(model) = owners(model).none?(&:only)

      # Treats more of the resource's attributes as secret, from now on.
      #: (Array[String]) -> void
      def conceal(names)
        @concealed |= names
        @exceptions = nil
        [@secret, @allowed].each(&:clear)
      end

      # The secret ones among labels and field names.
      #: (Array[String]) -> Array[String]
      def select(names) = names.empty? ? [] : HiddenAttributes.core.select(names.map { |name| [name, nil] }, exceptions)

      # What this call adds to the core's rule for names, and takes from it.
      #: () -> Hash[Symbol, Array[String]]
      def exceptions = @exceptions ||= find_exceptions

      private

      #: () -> Hash[Symbol, Array[String]]
      def find_exceptions
        model = @registration.model if @registration.active_record?
        reveal = @registration.reveal | (model ? model.attribute_names - secret(model) : [])
        { hide: @registration.hide | @secret.values.flatten, reveal: }
      end

      #: (untyped) -> Array[String]
      def hidden_anywhere(model) = @catalog.registrations_of(model).flat_map(&:hide)

      #: (untyped) -> bool
      def own?(model) = !model.nil? && @registration.holds?(model)

      #: (untyped) -> Array[Registration]
      def owners(model) = own?(model) ? [@registration] : @catalog.registrations_of(model)

      #: (untyped, hide: Array[String], reveal: Array[String]) -> Array[String]
      def among(model, hide:, reveal:)
        encrypted = Records.row_classes(model).flat_map { |one| one.encrypted_attributes.to_a.map(&:to_s) }
        hidden = hide + encrypted + HiddenAttributes.copies(model)
        HiddenAttributes.core.attributes(model.attribute_types, { hide: hidden, reveal: })
      end
    end
  end
end
