# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A fieldset with the caller's checked values entered in it.
      class FilledFieldset
        # @rbs @names: Array[String]
        # @rbs @params: Hash[String, untyped]?
        # @rbs @rows: Hash[NestedFields, Hash[String, FilledFieldset]]?

        attr_reader :fieldset #: Fieldset
        # Where a child is in the caller's attributes, such as "lines_attributes[2]".
        attr_reader :path #: String
        attr_reader :values #: Hash[Field, untyped]
        # The fields that were given their stored value.
        attr_reader :kept #: Array[Field]
        # The fields that were given just what the form draws in place of that.
        attr_reader :resent #: Array[Field]
        # Each group's named children, by the index that they are sent under.
        attr_reader :children #: Hash[NestedFields, Hash[String, FilledFieldset]]

        # `filled` is the core's answer. Only what `names` has is taken from it.
        #: (Fieldset, ?Hash[String, untyped], ?Array[String]) -> void
        def initialize(fieldset, filled = {}, names = fieldset.names)
          @fieldset = fieldset
          @names = names
          @path = filled.fetch("path", "")
          @values = new_values(filled["values"].to_h)
          children = filled["children"].to_h
          @kept = fields_in(filled["kept"].to_a)
          @resent = fields_in(filled["resent"].to_a).select(&:saved?)
          named = fieldset.groups.select { |group| children.key?(group.param) && names.include?(group.param) }
          @children = named.index_with { |group| place(group, children[group.param]) }
        end

        #: () -> Array[String]
        def names = (values.keys + resent).map(&:name) + children.keys.map(&:param)

        #: (String) -> String
        def path_to(name) = path.empty? ? name : "#{path}.#{name}"

        #: () -> bool
        def destroys? = values.any? { |field, value| field.name == "_destroy" && value }

        # Whether saving it could change anything that the caller asked for.
        #: () -> bool
        def changes?
          !fieldset.saved? || values.any? || children.values.flat_map(&:values).any?(&:changes?) ||
            resent.any? { |field| !Records::LossyChange.presents?(field.value.stored, field.input.value) }
        end

        # Every row that is sent for each group: the named ones, and the others as they are drawn.
        #: () -> Hash[NestedFields, Hash[String, FilledFieldset]]
        def rows
          @rows ||= fieldset.groups.index_with do |group|
            drawn = group.rows.each_with_index.select { |row, _| sends?(group, row) }
            drawn.to_h { |row, index| [index.to_s, FilledFieldset.new(row)] }.merge(children[group].to_h)
          end
        end

        # Each of those with its group, at any depth.
        #: () -> Array[[NestedFields, FilledFieldset]]
        def descendants
          rows.flat_map { |group, sent| sent.values.flat_map { |child| [[group, child], *child.descendants] } }
        end

        #: () -> Hash[String, untyped]
        def params
          @params ||= begin
            fields = fieldset.fields.map do |field|
              values.key?(field) ? FieldParams.of(field, values[field]) : UnchangedFieldParams.new(field).to_h
            end
            groups = rows.to_h { |group, sent| [group.param, params_of(group, sent.transform_values(&:params))] }
            [*fields, groups.compact_blank].reduce(:merge)
          end
        end

        # Each field with its value, at any depth.
        #: () -> Array[[Field, untyped]]
        def entered = values.to_a + children.values.flat_map(&:values).flat_map(&:entered)

        # What only the database or a column's type can say against the values.
        #: () -> Array[String]
        def problems
          own = values.filter_map do |field, value|
            field.problem_with(value)&.then { |text| "#{path_to(field.name)} #{text}" }
          end
          own + children.values.flat_map(&:values).flat_map(&:problems)
        end

        private

        #: (Hash[String, untyped]) -> Hash[Field, untyped]
        def new_values(given)
          all = fields_in(given.keys).index_with { |field| with_files(field, given[field.name]) }
          all.reject { |field, value| fieldset.shows?(field, value) }
        end

        #: (Field, untyped) -> untyped
        def with_files(field, value)
          return value unless field.input.kind == :file && value
          return value.map { |file| with_files(field, file) } if value.is_a?(Array)

          IncomingFile.new(field.rules.context.agent, value, path_to(field.name))
        end

        #: (Array[String]) -> Array[Field]
        def fields_in(wanted)
          fieldset.fields.select { |field| wanted.include?(field.name) && @names.include?(field.name) }
        end

        #: (NestedFields, Array[Hash[String, untyped]]) -> Hash[String, FilledFieldset]
        def place(group, filled)
          last = group.rows.size - 1
          filled.to_h do |one|
            index = one["row"] || (last += 1)
            [index.to_s, FilledFieldset.new(group.rows[index] || group.templates.fetch(one["template"]), one)]
          end
        end

        #: (NestedFields, Hash[String, untyped]) -> untyped
        def params_of(group, sent) = group.many? ? group.number(sent) : sent["0"]

        # The caller's own rows take the place of empty ones. No row goes along that the caller could not write.
        #: (NestedFields, Fieldset) -> bool
        def sends?(group, row)
          return false if group.link && (row.lock || (!row.saved? && group.replaced))

          !(children.key?(group) && group.spare?(row))
        end
      end
    end
  end
end
