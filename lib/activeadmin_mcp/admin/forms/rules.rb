# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What may be written, and shown, of one model's part of a form, beyond what the form itself says.
      class Rules
        # @rbs @kept: untyped
        # @rbs @secret: Hash[String, bool]

        UNPERMITTED = "is not permitted by the resource, so it would be dropped."
        FIXED = "cannot be changed once the record exists."

        attr_reader :context #: CallContext
        attr_reader :registration #: Registration
        attr_reader :model #: untyped
        # The resources of its model.
        attr_reader :owners #: Array[Registration]
        attr_reader :parent #: Rules?
        # The names of the associations that lead to it.
        attr_reader :path #: Array[String]
        # Set where the form is an action's, which does with its values what it likes.
        attr_reader :action_page #: ActionPage?

        # `kept` is what the controller keeps of this part's params, or nil if the form decides.
        #: (CallContext, Registration, untyped, untyped, ?parent: Rules?, ?name: String?) -> void
        def initialize(context, registration, model, kept, parent: nil, name: nil)
          @context = context
          @registration = registration
          @model = model
          @kept = kept
          @parent = parent
          @path = parent&.path.to_a + [name].compact
          @owners = parent ? context.catalog.registrations_of(model) : [registration]
          @secret = {}
          @action_page = parent&.action_page
        end

        #: (ActionPage?) -> Rules
        def for_action(page) = tap { @action_page = page }

        # For the fields under `storage`, which are `child_model`'s if it has one.
        #: (Records::FieldStorage::Virtual, untyped, many: bool) -> Rules
        def within(storage, child_model, many:)
          kept = (@kept.dig(storage.name, *("0" if many)) || {} if @kept && storage.needs_permit?)
          name = storage.name.delete_suffix("_attributes")
          Rules.new(context, registration, child_model, kept, parent: self, name:)
        end

        # For the records that a list of ids names.
        #: (untyped) -> Rules
        def of_association(link) = Rules.new(context, registration, link.klass, nil, parent: self, name: link.name.to_s)

        # For the inputs that are outside the model's key.
        #: () -> Rules
        def outside = Rules.new(context, registration, nil, nil).for_action(action_page)

        # Whether `writable:` lifts the form's checks. A child's foreign key may be named by its association.
        #: (String) -> bool
        def lifts?(name)
          names = registration.writable
          names.any? && names.intersect?([path_to(name), (path_to(name.delete_suffix("_id")) if parent)])
        end

        # The sentence that names the declaration for that.
        #: (String, ?String) -> String
        def cure(name, effect = "lifts that")
          "`mcp writable: %w[#{path_to(name)}]` on #{registration.name} #{effect}."
        end

        #: (String) -> bool
        def permits?(name) = @kept.nil? || @kept.key?(name) || @kept.key?("#{name}(1i)") || @kept.key?("#{name}(4i)")

        #: (Records::FieldStorage::Virtual, String, saved: bool) -> String?
        def lock(storage, name, saved:)
          return UNPERMITTED if storage.needs_permit? && !permits?(name)
          return FIXED if saved && model&.readonly_attributes&.include?(storage.name)

          return unless credential?(storage, name) && !sign_in_key?(storage)

          "lets its owner sign in, so it needs `mcp writable: %w[#{name}]` on the users' resource."
        end

        # Whether a person must approve a change to it, in the admin.
        #: (Records::FieldStorage::Virtual) -> bool
        def needs_approval?(storage) = credential?(storage, storage.name) && sign_in_key?(storage)

        # Why a child cannot be the subject of "create" or "update".
        #: (String) -> String?
        def closed_to(operation)
          return if model.nil? || (owners.empty? && !Registration::NEVER_EXPOSED.match?(model.name))
          return if owners.any? { |owner| context.agent.reaches?(owner) && owner.obstacle_to(operation).nil? }

          "would #{operation} records of a resource that is not open to that here."
        end

        #: (String) -> Array[String?]
        def confirms(operation) = owners.map { |owner| owner.confirm_of(operation) }

        #: (Records::FieldStorage::Virtual) -> bool
        def secret?(storage)
          @secret.fetch(storage.name) { @secret[storage.name] = attribute_rule.secret?(model, storage.names) }
        end

        # Whether its value may be told, given that the form shows it.
        #: (Records::FieldStorage::Virtual) -> bool
        def tells?(storage) = attribute_rule.allows?(model, storage.names)

        #: () -> HiddenAttributes
        def attribute_rule = context.rule(registration)

        private

        #: (String) -> String
        def path_to(name) = [*path, name].join(".")

        #: (Records::FieldStorage::Virtual) -> bool
        def sign_in_key?(storage) = Credentials.sign_in_keys(model).include?(storage.name)

        # An agent that could set one could sign in, and so shed its token's limits.
        #: (Records::FieldStorage::Virtual, String) -> bool
        def credential?(storage, name)
          return false unless model && Credentials.held_by?(model)
          return false if owners.any? { |owner| owner.writable.include?(name.delete_suffix("_confirmation")) }

          Credentials.among(model, [storage.name]).any? || secret?(storage)
        end
      end
    end
  end
end
