# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The fields of one record: the form's own, or a child's.
      class Fieldset
        # @rbs @owner: untyped
        # @rbs @saved: bool

        attr_reader :fields #: Array[Field]
        attr_reader :groups #: Array[NestedFields]
        attr_reader :rules #: Rules
        # The stored record, if there is one.
        attr_reader :record #: untyped
        # A saved child's primary key.
        attr_reader :id #: String?

        # `owner` is the NestedFields or the Page that it is in.
        #: (Hash[String, untyped], Rules, untyped, owner: untyped, saved: bool, ?id: String?) -> void
        def initialize(tree, rules, record, owner:, saved:, id: nil)
          @rules = rules
          @record = record
          @owner = owner
          @saved = saved
          @id = id
          branches, inputs = tree.partition { |_, node| node in Hash | Html::NestedRows }
          @fields = inputs.map { |_, input| Field.new(input, self) }
          @groups = branches.map { |param, node| NestedFields.new(param, node, self) }
        end

        #: () -> bool
        def saved? = @saved

        #: () -> Array[String]
        def names = fields.map(&:name) + groups.map(&:param)

        #: (String) -> Field?
        def field(name) = fields.find { |field| field.name == name }

        #: () -> Array[untyped]
        def drawn_values = fields.map { |field| field.input.value }

        #: () -> Hash[String, untyped]
        def hidden_values = fields.select { |one| one.input.kind == :hidden }.to_h { |one| [one.name, one.input.value] }

        # Why none of it may be written.
        #: () -> String?
        def lock = (@owner.lock_on(self) if @owner.is_a?(NestedFields))

        # What a field's place has against it.
        #: (Field) -> String?
        def lock_on(field)
          return @owner.destroy_lock if field.name == "_destroy" && @owner.is_a?(NestedFields)
          return if field.storage.assignable?

          real = picker_beside(field)
          "stores nothing. Give #{real.name}." if real
        end

        # Whether a key of a JSON value is both drawn and stored as `value`.
        #: (Field, untyped) -> bool
        def shows?(field, value)
          stored = @owner.stored_value if @owner.is_a?(NestedFields) && @owner.document? && field.told?
          stored.is_a?(Hash) && [stored[field.name], field.input.value].all? { |one| Records::LossyChange.same?(one, value) }
        end

        # Whether a new record's form draws this hidden input empty.
        #: (String) -> bool
        def starts_blank?(name) = @owner.blank_hidden_inputs.include?(name)

        #: (?Array[String]) -> Hash[Symbol, untyped]
        def to_core(only = names)
          wanted = fields.select { |field| only.include?(field.name) }.reject { |field| blank_id?(field) }
          # An action's form may start with values, which null must clear as it does a saved record's.
          saved = saved? || @owner.is_a?(ActionPage)
          { id:, saved:, locked: lock, fields: wanted.map { |field| CoreField.new(field).to_h },
            groups: groups.select { |group| only.include?(group.param) }.map(&:to_core) }
        end

        # The attributes that `writable:` could add, each with the sentence that says so.
        #: () -> Hash[String, String]
        def lacking
          model = rules.model
          return {} if model.nil? || rules.action_page

          wanted = model.attribute_names - names - [*model.primary_key] - rules.attribute_rule.secret(model)
          wanted.index_with { |name| rules.cure(name, "would add it, if it is permitted") }
        end

        private

        # A new child's empty key is no field, or the core would not take "id" to name a saved child.
        #: (Field) -> boolish
        def blank_id?(field)
          field.name == "id" && field.input.kind == :hidden && !saved? && @owner.is_a?(NestedFields) && @owner.link
        end

        # The hidden input that a script copies a control's choice into.
        #: (Field) -> Field?
        def picker_beside(field)
          wrapper = field.input.widget&.wrapper or return
          (fields - [field]).find { |other| other.input.widget&.picker? && other.input.widget.wrapper == wrapper }
        end
      end
    end
  end
end
