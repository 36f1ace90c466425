# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The values that an undo may give back to an update's children. No trial can show what a child's value would be
      # stored as, so what its form drew in the place of the stored one, which may be a mask, is left.
      class EarlierChildren
        # @rbs @left: Array[String]
        # @rbs @values: Hash[String, untyped]

        # It is made inside the form's visit.
        #: (Forms::FilledFieldset) -> void
        def initialize(filled)
          @values = children_in(filled.children.keys)
          @left = untold_in(filled)
        end

        # The children's part of a form's changes, with those values, and the paths of the fields that are left.
        #: (Hash[String, untyped]) -> [Hash[String, untyped], Array[String]]
        def of(in_form)
          pairs = in_form.slice(*@values.keys).to_h do |param, (from, to)|
            [param, [earlier_rows(from, to, @values.fetch(param), param), to]]
          end
          [pairs, @left.uniq.sort]
        end

        private

        # {param => {id => {name => value}}}
        #: (Array[Forms::NestedFields]) -> Hash[String, untyped]
        def children_in(groups)
          groups.select(&:link).to_h do |group|
            [group.param, group.rows.select(&:id).to_h { |row| [row.id, values_in(row)] }]
          end
        end

        # A form may draw a default where nothing is stored.
        #: (Forms::Fieldset) -> Hash[String, untyped]
        def values_in(row)
          empty, rest = row.fields.select(&:told?).partition { |field| field.value.stored? && field.value.stored.nil? }
          { **empty.to_h { |field| [field.name, nil] }, **children_in(row.groups),
            **rest.select(&:verbatim?).to_h { |field| [field.name, field.value.current] } }
        end

        # The secrets and files that were given to stored children, which are among no changes.
        #: (Forms::FilledFieldset, ?String) -> Array[String]
        def untold_in(filled, prefix = "")
          filled.children.select { |group, _| group.link }.flat_map do |group, rows|
            path = "#{prefix}#{group.param}."
            rows.values.select { |row| row.fieldset.saved? && !row.destroys? }.flat_map do |row|
              untold = row.values.keys.select { |field| field.secret? || field.input.kind == :file }
              untold.map { |field| "#{path}#{field.name}" } + untold_in(row, path)
            end
          end
        end

        # A child that was removed is only counted.
        #: (untyped, untyped, Hash[String, untyped], String) -> Array[Hash[String, untyped]]
        def earlier_rows(from, to, values, path)
          Array.wrap(from).map do |row|
            now = Array.wrap(to).find { |other| other["id"] == row["id"] }
            own = now ? earlier_fields(row.except("id"), now, values.fetch(row["id"].to_s, {}), path) : {}
            row.slice("id").merge(own)
          end
        end

        #: (Hash[String, untyped], Hash[String, untyped], Hash[String, untyped], String) -> Hash[String, untyped]
        def earlier_fields(row, now, values, path)
          @left += (row.keys - values.keys).map { |name| "#{path}.#{name}" }
          row.slice(*values.keys).to_h do |name, drawn|
            nested = name.end_with?("_attributes")
            [name, nested ? earlier_rows(drawn, now[name], values[name], "#{path}.#{name}") : values[name]]
          end
        end
      end
    end
  end
end
