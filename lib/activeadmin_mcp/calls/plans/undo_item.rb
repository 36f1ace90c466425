# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The call that reverses what was done to one record.
      class UndoItem
        # @rbs @attributes: Hash[String, untyped]
        # @rbs @change: Admin::History::RecordChange
        # @rbs @rest: NotUndone
        # @rbs @undo: Hash[String, untyped]

        # It notes in `rest` what it leaves.
        #: (Admin::History::RecordChange, NotUndone) -> void
        def initialize(change, rest)
          @change = change
          @undo = change.undo.to_h
          @rest = rest
          @attributes = update? ? fields.merge(children) : {}
        end

        #: () -> String
        def tool = @undo.fetch("tool")

        #: () -> bool
        def any? = !update? || @attributes.any?

        # As JSON text.
        #: () -> String
        def arguments
          id = "#{Admin::Ids::Spelling::PREFIX}#{@change.key}"
          action = Admin::Catalog.current.tool(tool)
          record = action&.action&.batch? ? { ids: [id] } : { id: }
          Core.encode({ resource: (@change.resource if Request::BUILT_INS.include?(tool)), **record,
                        parent_id: @change.parent_id, attributes: @attributes.presence }.compact)
        end

        #: () -> Hash[String, untyped]
        def details
          plain = @attributes.except(*@undo["children"]&.keys)
          pairs = plain.to_h { |name, old| [name, [@change.changes[name].last, old]] }
          planned = @change.with(changes: (pairs if update?), undo: nil, kind: nil, planned: true)
          { "id" => @change.key, "change" => planned.to_h, "baseline" => baseline.to_h, **@undo.slice("earlier") }
        end

        private

        #: () -> bool
        def update? = tool == "update"

        #: () -> Records::Baseline
        def baseline
          stored = Records::Baseline.new(@undo.fetch("baseline"))
          return stored if tool == "destroy"

          update? ? stored.only_fields(@attributes.keys) : stored.unnamed
        end

        #: () -> Hash[String, untyped]
        def fields
          all = @undo.fetch("attributes")
          whole = all.select { |name, old| @change.changes.key?(name) && whole?(old) }
          @rest.add_fields(:fields, @undo.fetch("left") + (all.keys - whole.keys))
          @rest.add_fields(:also_changed, @undo.fetch("also_changed"))
          whole
        end

        #: () -> Hash[String, untyped]
        def children
          all = @undo.fetch("children").transform_values do |pair|
            reversal = Core.reverse_children(pair)
            @rest.add(:deleted, reversal.fetch("deleted"))
            reversal.fetch("children")
          end
          whole = all.select { |_, rows| whole?(rows) }
          @rest.add_fields(:fields, all.keys - whole.keys)
          whole.compact_blank
        end

        # A JSON value is kept without its secret keys.
        #: (untyped) -> bool
        def whole?(value) = Core.encode([value]).exclude?(Admin::History::ReadableChange::FILTERED)
      end
    end
  end
end
