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

        # It is made inside the form's visit.
        #: (Forms::FilledForm, untyped) -> void
        def initialize(filled, before)
          @inside = filled.inside
          @outside = filled.outside.names
          @before = @inside.names.index_with { |name| Records::Baseline.field(before, name) }
          @earlier = (@inside.values.keys + @inside.resent).map { |field| earlier_value(field) }.reduce({}, :merge)
        end

        # From inside the save's visit.
        #: (untyped) -> void
        def end_at(after) = @baseline = Records::Baseline.of_fields(after, @before.keys)

        # `in_form` has the form's changes. `left` names the given fields that no form can put back.
        #: (Hash[String, untyped]) -> Hash[String, untyped]?
        def to_h(in_form)
          baseline = @baseline or return
          changed = baseline.to_h.fetch("fields").reject { |name, digest| @before[name] == digest }.keys
          groups = @inside.children.keys.select { |group| in_form.key?(group.param) }
          attributes = @earlier.merge(documents(groups, in_form)).slice(*changed)
          children = in_form.slice(*groups.select(&:link).map(&:param))
          { "tool" => "update", "baseline" => baseline.to_h, "attributes" => attributes, "children" => children,
            "earlier" => @before.slice(*attributes.keys),
            "left" => ((changed | unreadable) - attributes.keys - children.keys) + @outside }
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
