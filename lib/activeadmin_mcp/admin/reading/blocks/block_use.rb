# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # What a column's block does with its record, found by trials.
        class BlockUse
          # @rbs @block: Proc
          # @rbs @draw: untyped
          # @rbs @opened: OpenPage
          # @rbs @selected: Array[String]?

          MOST_VALUES = 50

          # The first attribute that it reads.
          attr_reader :attribute #: String?
          # It draws that attribute's whole :value, or the value :rounded, or a :link to the record that it names. Or it
          # draws only a :button. Nil for anything else, which may mask.
          attr_reader :kind #: Symbol?

          # The block draws the cell for a record, as Trial#run has it.
          #: (OpenPage, Proc) { (untyped) -> [untyped, String] } -> void
          def initialize(opened, block, &draw)
            @block = block
            @opened = opened
            @draw = draw
            # A block may treat one subclass differently.
            found = opened.context.agent.probe { row_classes.map { |model| judge(model) }.uniq }
            @attribute, kind = found.first
            @kind = kind if found.one?
          end

          # The attribute whose value it hands over.
          #: () -> String?
          def handed = (attribute if %i[value link].include?(kind))

          # Whether its text adds nothing to these attributes.
          #: (Array[String]) -> bool
          def redundant?(names) = kind == :button || (%i[value rounded].include?(kind) && names.include?(attribute))

          private

          #: () -> Array[untyped]
          def row_classes
            @opened.context.once([:row_classes, @opened.registration]) do
              Records.row_classes(@opened.registration.model).reject(&:abstract_class?)
            end
          end

          #: (untyped) -> [String?, Symbol?]
          def judge(model)
            trial = run(model)
            name = trial.attribute or return [nil, (:button if button?(trial))]
            return [name, nil] if may_pick_records?(trial)

            values = Records::Attribute.new(model, name).stored_values if model.columns_hash.key?(name)
            [name, values && values.size <= MOST_VALUES ? by_value(model, name, values.values) : kind_of(trial)]
          end

          # A trial sees one branch. Other records may take another, by their key or by being in some list.
          #: (Trial) -> bool
          def may_pick_records?(trial)
            Bytecode.branches?(@block) && (trial.marks.key_taken? || captured.any?(Enumerable))
          end

          # What the block can reach without a call: its outer variables, and those of the controller that it names.
          #: () -> Array[untyped]
          def captured
            scope = @block.binding
            names = Bytecode.names(@block).map { |name| name.to_s.delete_prefix("@") }
            assigns = @opened.controller.instance.view_assigns.slice(*names).values
            outer = Bytecode.outer_variables?(@block) ? scope.local_variables : [] #: Array[Symbol]
            assigns + outer.map { |name| scope.local_variable_get(name) }
          end

          #: () -> Array[String]
          def selected
            page = @opened.controller.get_collection_ivar.try(:except)
            return [] unless page.is_a?(ActiveRecord::Relation)

            Records::Selection.new(page).terms.scan(/\w+/).map(&:to_s) - page.klass.attribute_names
          end

          #: (Trial) -> Symbol?
          def kind_of(trial)
            html = trial.html or return
            return trial.rounded ? :rounded : :value if trial.shown

            :link if trial.marks.in?(:foreign_key, html.scan(/href="[^"]*"/).join)
          end

          # Each value must be drawn differently, and the same each time.
          #: (untyped, String, Array[untyped]) -> Symbol?
          def by_value(model, name, values)
            again, *drawn = [values.first, *values].map { |value| run(model, name => value).html }
            :value if drawn.all? && drawn.uniq.size == values.size && again == drawn.first
          end

          # Links with the same text for every record, or with its key.
          #: (Trial) -> bool
          def button?(trial)
            html = trial.html or return false
            trial.marks.in?(:key, html) && html.gsub(%r{<(a|form)\b.*?</\1>|<[^>]*>}m, "").match?(/\A[^[:alnum:]]*\z/)
          end

          #: (untyped, ?Hash[String, untyped]) -> Trial
          def run(model, given = {})
            trial = Trial.new(model, given, @selected ||= selected)
            trial.run { |record| @draw.call(@opened.controller.apply_decorator(record)) }
          end
        end
      end
    end
  end
end
