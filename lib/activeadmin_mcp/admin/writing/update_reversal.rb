# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What it takes to undo an update: each given field's earlier `current`, and digests of it before and after.
      class UpdateReversal
        # @rbs @earlier: Hash[String, untyped]
        # @rbs @inside: Forms::FilledFieldset
        # @rbs @outside: Array[String]
        # @rbs @before: Hash[String, String]
        # @rbs @baseline: Records::Baseline?
        # @rbs @children: EarlierChildren
        # @rbs @columns: Hash[String, Array[String]]
        # @rbs @verbatim: Array[String]

        # It is made inside the form's visit.
        #: (Forms::FilledForm, untyped) -> void
        def initialize(filled, before)
          @inside = filled.inside
          @outside = filled.outside.names
          @before = @inside.names.index_with { |name| Records::Baseline.field(before, name) }
          given = @inside.values.keys + @inside.resent
          @earlier = given.map { |field| earlier_value(field) }.reduce({}, :merge)
          @verbatim = given.select(&:verbatim?).map(&:name)
          @columns = given.to_h { |field| [field.name, field.storage.columns_read(before).to_a] }
          @children = EarlierChildren.new(@inside)
        end

        # From inside the save's visit.
        #: (untyped) -> void
        def end_at(after) = @baseline = Records::Baseline.of_fields(after, @before.keys)

        # `in_form` has the form's changes. `earlier` has each field's digest, and whether its value is the stored one
        # itself. `left` names the given fields that no form can put back.
        #: (Hash[String, untyped]) -> Hash[String, untyped]?
        def to_h(in_form)
          baseline = @baseline or return
          changed = baseline.to_h.fetch("fields").reject { |name, digest| @before[name] == digest }.keys
          groups = @inside.children.keys.select { |group| in_form.key?(group.param) }
          attributes = @earlier.merge(documents(groups, in_form)).slice(*changed)
          children, left = @children.of(in_form)
          { "tool" => "update", "baseline" => baseline.to_h, "attributes" => attributes, "children" => children,
            "earlier" => attributes.to_h { |name, _| [name, [@before[name], @verbatim.include?(name)]] },
            "left" => ((changed | unreadable) - attributes.keys - children.keys) + @outside + left }
        end

        # Those of the `unasked` columns that do not go back with a field, as a price's cents do.
        #: (Hash[String, untyped], Array[String]) -> Hash[String, untyped]
        def with_unasked(undo, unasked)
          undo.merge("also_changed" => unasked - @columns.slice(*undo.fetch("attributes").keys).values.flatten)
        end

        private

        # A form draws a default where nothing is stored, and a list that lacks the stored value does not draw it.
        #: (Forms::Field) -> Hash[String, untyped]
        def earlier_value(field)
          return {} unless field.told?
          return { field.name => nil } if field.value.stored? && field.value.stored.nil?

          Forms::FieldDescription.new(field).value.transform_keys { field.name }
        end

        #: () -> Array[String]
        def unreadable = @inside.values.keys.select { |field| field.secret? || !field.value.stored? }.map(&:name)

        # The given keys of JSON values. One that the form drew empty is cleared again.
        #: (Array[Forms::NestedFields], Hash[String, untyped]) -> Hash[String, untyped]
        def documents(groups, in_form)
          groups.select(&:document?).to_h do |group|
            given = @inside.children.fetch(group).values.flat_map(&:names)
            [group.param, given.index_with { |name| in_form.fetch(group.param).first.to_h[name] }]
          end
        end
      end
    end
  end
end
