# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Fieldsets inside a fieldset: an association's children, or fields that only share a prefix.
      class NestedFields
        # @rbs @children: Hash[String, untyped]?
        # @rbs @node: untyped
        # @rbs @owner: untyped
        # @rbs @parent: Fieldset
        # @rbs @rows: Array[Fieldset]?
        # @rbs @stored_value: Array[untyped]?
        # @rbs @templates: Array[Fieldset]?

        attr_reader :param #: String
        attr_reader :link #: untyped
        attr_reader :rules #: Rules
        attr_reader :storage #: untyped

        #: (String, untyped, Fieldset) -> void
        def initialize(param, node, parent)
          @param = param
          @node = node
          @parent = parent
          @owner = parent.record
          @storage = Records::FieldStorage.of(parent.rules.model, param)
          @link = parent.rules.model&.reflect_on_association(name) if param.end_with?("_attributes")
          @rules = parent.rules.within(storage, child_model, many: many?)
        end

        #: () -> String
        def name = param.delete_suffix("_attributes")

        #: () -> bool
        def many? = @node.is_a?(Html::NestedRows)

        #: () -> Array[Fieldset]
        def rows = @rows ||= (many? ? @node.drawn : [@node]).map { |tree| fieldset(tree) }

        # What each "Add" button would draw.
        #: () -> Array[Fieldset]
        def templates = @templates ||= many? ? @node.templates.map { |tree| fieldset(tree) } : []

        #: () -> bool
        def can_add? = (templates + rows).any? { |row| !row.saved? && !row.lock }

        # Whether a row is only what "Add" would draw.
        #: (Fieldset) -> bool
        def spare?(row) = !row.saved? && templates.any? { |template| template.drawn_values == row.drawn_values }

        # The new rows that are drawn with the form, and are more than spares.
        #: () -> Array[Fieldset]
        def presets
          many? && !(@parent.saved? && templates.any?) ? rows.reject { |row| row.saved? || spare?(row) } : []
        end

        # The hidden values that tell several templates apart, for each of them.
        #: () -> Array[Hash[String, untyped]]
        def variants
          hidden = templates.map { |template| template.hidden_values.select { |name, _| tells?(template, name) } }
          own = hidden.map { |one| one.reject { |name, value| hidden.all? { |other| other[name] == value } } }
          own.all?(&:empty?) ? [] : own
        end

        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def number(params) = @node.number(params)

        # The key to its owner is Active Record's to set.
        #: () -> Array[String]
        def blank_hidden_inputs
          hidden = (templates.presence || rows.reject(&:saved?)).flat_map { |row| row.hidden_values.to_a }
          blank = hidden.filter_map { |name, value| name if value.blank? }
          blank - Array.wrap(link&.foreign_key).map(&:to_s)
        end

        #: () -> String?
        def lock
          refusals = %w[create update].map { |operation| rules.closed_to(operation) }
          @parent.rules.lock(storage, param, saved: @parent.saved?) || (refusals.first if refusals.all?)
        end

        #: (Fieldset) -> String?
        def lock_on(row)
          return id_lock || rules.closed_to("update") if row.id

          rules.closed_to("create") || (destroy_rule.lock if replaced)
        end

        #: () -> String?
        def destroy_lock
          return "is not allowed by the model, so it would be dropped." if link && !settings[:allow_destroy]

          destroy_rule.lock
        end

        #: () -> DestroyRule
        def destroy_rule = DestroyRule.new(rules)

        # The one child that a new one would delete by taking its place.
        #: () -> untyped
        def replaced
          return if !link&.has_one? || settings[:update_only]

          children.values.first if %i[destroy delete destroy_async].include?(link.options[:dependent])
        end

        #: () -> bool
        def told? = @parent.rules.tells?(link ? Records::FieldStorage::Virtual.new(nil, name) : storage)

        # Whether it is the keys of one stored value, which the caller may be told as they are drawn.
        #: () -> bool
        def document? = !link && !many? && !@owner.nil? && storage.stored? && told?

        # The JSON column that it is the fields of, as the form found it.
        #: () -> untyped
        def stored_value = (@stored_value ||= [@owner && storage.read(@owner)]).first

        # The settings of `accepts_nested_attributes_for`.
        #: () -> Hash[Symbol, untyped]
        def settings = (link && @parent.rules.model.nested_attributes_options[link.name]) || {}

        #: () -> Hash[Symbol, untyped]
        def to_core
          stored = { value: stored_value, known: false } if @owner && storage.stored? && !@parent.rules.secret?(storage)
          return { param:, locked: lock, stored: } if lock

          { param:, many: many?, stored:, rows: rows.map(&:to_core), templates: core_templates,
            lacking: (templates.first || rows.first)&.lacking }.compact
        end

        private

        # Giving a template's own hidden value picks it.
        #: () -> Array[Hash[Symbol, untyped]]
        def core_templates
          templates.zip(variants).map do |template, own|
            template.to_core.tap do |core|
              core[:fields].each { |field| field[:drawn] = own.to_h[field.dig(:attribute, :name)] }
            end
          end
        end

        #: (Fieldset, String) -> bool
        def tells?(row, name) = row.field(name)&.then { |field| rules.tells?(field.storage) } || false

        #: () -> untyped
        def child_model = link&.polymorphic? ? @owner&.public_send(name)&.class : link&.klass

        #: () -> Hash[String, untyped]
        def children = @children ||= Array.wrap(link && @owner&.public_send(name)).index_by { |child| child.id.to_s }

        #: (Hash[String, untyped]) -> Fieldset
        def fieldset(tree)
          id = tree["id"].value.presence if tree["id"].try(:kind) == :hidden && param.end_with?("_attributes")
          saved = !id.nil? || (@parent.saved? && !param.end_with?("_attributes"))
          Fieldset.new(tree, rules, id && children[id], owner: self, saved:, id:)
        end

        #: () -> String?
        def id_lock
          return if rules.permits?("id") || settings[:update_only]

          "cannot be changed: the resource does not permit its id."
        end
      end
    end
  end
end
