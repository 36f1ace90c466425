# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What may be written, and shown, of one model's part of a form, beyond what the form itself says.
      class Rules
        # @rbs @kept: untyped
        # @rbs @owners: Array[Registration]
        # @rbs @reader: Reading::Reader
        # @rbs @registration: Registration
        # @rbs @secret: Hash[String, bool]
        # @rbs @nested: bool

        UNPERMITTED = "is not permitted by the resource, so it would be dropped."

        attr_reader :model #: untyped

        # `kept` is what the controller keeps of this part's params, or nil if the form decides.
        #: (Reading::Reader, Registration, untyped, untyped, ?nested: bool) -> void
        def initialize(reader, registration, model, kept, nested: false)
          @reader = reader
          @registration = registration
          @model = model
          @kept = kept
          @nested = nested
          @owners = nested ? owners_of(model) : [registration]
          @secret = {}
        end

        # For the fields under `slot`, which are `child_model`'s if it has one.
        #: (Records::Slots::Virtual, untyped, many: bool) -> Rules
        def within(slot, child_model, many:)
          kept = (@kept.dig(slot.name, *("0" if many)) || {} if @kept && slot.needs_permit?)
          Rules.new(@reader, @registration, child_model, kept, nested: true)
        end

        # For the inputs that are outside the model's key.
        #: () -> Rules
        def outside = Rules.new(@reader, @registration, nil, nil)

        # Whether `writable:` lifts the form's checks.
        #: (String) -> bool
        def lifts?(name) = !@nested && @registration.writable.include?(name)

        #: (String) -> bool
        def permits?(name) = @kept.nil? || @kept.key?(name) || @kept.key?("#{name}(1i)") || @kept.key?("#{name}(4i)")

        #: (Records::Slots::Virtual, String, saved: bool) -> String?
        def lock(slot, name, saved:)
          return UNPERMITTED if slot.needs_permit? && !permits?(name)
          return "cannot be changed once the record exists." if saved && model&.readonly_attributes&.include?(slot.name)

          "lets its owner sign in, and the resource's writable: does not name it." if credential?(slot, name)
        end

        # Why a child cannot be the subject of "create", "update" or "destroy".
        #: (String) -> String?
        def closed_to(operation)
          return if model.nil? || (@owners.empty? && !Registration::NEVER_EXPOSED.match?(model.name))
          return if @owners.any? { |owner| @reader.agent.reaches?(owner) && owner.obstacle_to(operation).nil? }

          "would #{operation} records of a resource that is not open to that here."
        end

        #: (String) -> Array[String?]
        def confirms(operation) = @owners.map { |owner| owner.confirm_of(operation) }

        #: (Records::Slots::Virtual) -> bool
        def secret?(slot)
          @secret.fetch(slot.name) { @secret[slot.name] = slot.names.any? { |name| secret_name?(name) } }
        end

        # Whether its value may be told, given that the form shows it.
        #: (Records::Slots::Virtual) -> bool
        def tells?(slot)
          !secret?(slot) && @owners.all? { |one| one.only.nil? || [*one.only, *one.reveal].intersect?(slot.names) }
        end

        private

        #: (untyped) -> Array[Registration]
        def owners_of(model) = model ? @reader.catalog.registrations_of(model) : []

        #: (String) -> bool
        def secret_name?(name)
          secrets = @reader.secrets(@registration)
          return (@nested ? secrets.attributes(model) : secrets.withheld).include?(name) if model&.has_attribute?(name)

          @owners.any? { |owner| owner.hide.include?(name) } || secrets.select([name]).any?
        end

        # An agent that could set one could sign in, and so shed its token's limits.
        #: (Records::Slots::Virtual, String) -> bool
        def credential?(slot, name)
          return false unless model && Credentials.held_by?(model)
          return false if @owners.any? { |owner| owner.writable.include?(name.delete_suffix("_confirmation")) }

          Credentials.among(model, [slot.name]).any? || secret?(slot)
        end
      end
    end
  end
end
