# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Sheets inside a sheet: an association's children, or fields that only share a prefix.
      class Group
        # @rbs @node: untyped
        # @rbs @owner: untyped
        # @rbs @owner_rules: Rules
        # @rbs @rows: Array[Sheet]?
        # @rbs @rules: Rules
        # @rbs @saved: bool
        # @rbs @children: Hash[String, untyped]?
        # @rbs @template: Sheet?

        attr_reader :param #: String
        attr_reader :link #: untyped
        attr_reader :slot #: Records::Slots::Virtual

        # `owner` is the stored record that it belongs to.
        #: (String, untyped, Rules, untyped, saved: bool) -> void
        def initialize(param, node, owner_rules, owner, saved:)
          @param = param
          @node = node
          @owner_rules = owner_rules
          @owner = owner
          @saved = saved
          @slot = Records::Slots.of(owner_rules.model, param)
          @link = owner_rules.model&.reflect_on_association(name) if param.end_with?("_attributes")
          @rules = owner_rules.within(slot, child_model, many: many?)
        end

        #: () -> String
        def name = param.delete_suffix("_attributes")

        #: () -> bool
        def many? = @node.is_a?(Rows)

        #: () -> Array[Sheet]
        def rows = @rows ||= (many? ? @node.drawn : [@node]).map { |tree| sheet(tree) }

        #: () -> Sheet?
        def template = @template ||= (sheet(@node.template) if many? && @node.template)

        # Whether a row is only what "Add" would draw.
        #: (Sheet) -> bool
        def spare?(row) = !row.saved? && template&.drawn_values == row.drawn_values

        # The new rows that are drawn with the form, and are more than spares.
        #: () -> Array[Sheet]
        def presets = many? && !(@saved && template) ? rows.reject { |row| row.saved? || spare?(row) } : []

        # A drawn row, or past those the template.
        #: (Integer) -> untyped
        def sheet_at(index) = rows[index] || template

        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def number(params) = @node.number(params)

        #: () -> String?
        def lock
          refusals = %w[create update].map { |operation| @rules.closed_to(operation) }
          @owner_rules.lock(slot, param, saved: @saved) || (refusals.first if refusals.all?)
        end

        #: (String) -> Array[String?]
        def confirms(operation) = @rules.confirms(operation)

        #: () -> bool
        def told? = link ? @owner_rules.tells?(Records::Slots::Virtual.new(nil, name)) : @owner_rules.tells?(slot)

        # Whether sending it as it is drawn could change the record.
        #: () -> bool
        def writes? = slot.stored? || param.end_with?("_attributes")

        # The JSON column that it is the fields of, as the form found it.
        #: () -> untyped
        def stored_value = @owner && slot.read(@owner)

        # The settings of `accepts_nested_attributes_for`.
        #: () -> Hash[Symbol, untyped]
        def settings = (link && @owner_rules.model.nested_attributes_options[link.name]) || {}

        #: () -> Hash[Symbol, untyped]
        def to_core
          return { param:, locked: lock, stored: } if lock

          { param:, many: many?, stored:, template: template&.to_core, rows: rows.map(&:to_core) }
        end

        private

        #: () -> Hash[Symbol, untyped]?
        def stored
          { value: stored_value, known: false } if @owner && slot.stored? && !@owner_rules.secret?(slot)
        end

        #: () -> untyped
        def child_model = link&.polymorphic? ? @owner&.public_send(name)&.class : link&.klass

        #: () -> Hash[String, untyped]
        def children = @children ||= Array.wrap(link && @owner&.public_send(name)).index_by { |child| child.id.to_s }

        #: (Hash[String, untyped]) -> Sheet
        def sheet(tree)
          id = tree["id"].value.presence if tree["id"].try(:kind) == :hidden && param.end_with?("_attributes")
          saved = !id.nil? || (@saved && !param.end_with?("_attributes"))
          lock = id ? id_lock || @rules.closed_to("update") : @rules.closed_to("create")
          Sheet.new(tree, @rules, id && children[id], saved:, id:, lock:, locks: { "_destroy" => destroy_lock })
        end

        #: () -> String?
        def id_lock
          return if @rules.permits?("id") || settings[:update_only]

          "cannot be changed: the resource does not permit its id."
        end

        #: () -> String?
        def destroy_lock
          return "is not allowed by the model, so it would be dropped." if link && !settings[:allow_destroy]

          @rules.closed_to("destroy")
        end
      end
    end
  end
end
