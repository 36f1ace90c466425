# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A sheet with the caller's checked values entered in it.
      class Entry
        # @rbs @params: Hash[String, untyped]?

        attr_reader :sheet #: Sheet
        # Where a child is in the caller's attributes, such as "lines_attributes[2]".
        attr_reader :path #: String
        attr_reader :values #: Hash[Field, untyped]
        # Each group's named children, by the index that they are sent under.
        attr_reader :children #: Hash[Group, Hash[String, Entry]]

        # `filled` is the core's entry. Only what `names` has is taken from it.
        #: (Sheet, ?Hash[String, untyped], ?Array[String]) -> void
        def initialize(sheet, filled = {}, names = sheet.names)
          @sheet = sheet
          @path = filled.fetch("path", "")
          values, children = filled.values_at("values", "children").map { |given| given.to_h.slice(*names) }
          @values = sheet.fields.select { |field| values.key?(field.name) }.index_with { |field| values[field.name] }
          # Read now, since a verdict compares with them after the save.
          @values.each_key(&:stored)
          named = sheet.groups.select { |group| children.key?(group.param) }
          @children = named.index_with { |group| place(group, children[group.param]) }
        end

        #: () -> Array[String]
        def names = values.keys.map(&:name) + children.keys.map(&:param)

        #: (String) -> String
        def path_to(name) = path.empty? ? name : "#{path}.#{name}"

        #: () -> bool
        def destroys? = values.any? { |field, value| field.name == "_destroy" && value }

        # What a child's entry does to its record.
        #: () -> String
        def operation
          return "destroy" if destroys?

          sheet.id ? "update" : "create"
        end

        # Each named child with its group, at any depth.
        #: () -> Array[[Group, Entry]]
        def descendants
          children.flat_map { |group, rows| rows.values.flat_map { |child| [[group, child], *child.descendants] } }
        end

        #: () -> Hash[String, untyped]
        def params
          @params ||= begin
            fields = sheet.fields.map { |field| values.key?(field) ? Wire.params(field, values[field]) : field.unnamed }
            groups = sheet.groups.to_h { |group| [group.param, params_of(group)] }
            [*fields, groups.compact_blank].reduce(:merge)
          end
        end

        # Each field with its value, at any depth.
        #: () -> Array[[Field, untyped]]
        def entered = values.to_a + children.values.flat_map(&:values).flat_map(&:entered)

        private

        #: (Group, Array[Hash[String, untyped]]) -> Hash[String, Entry]
        def place(group, filled)
          last = group.rows.size - 1
          filled.to_h do |one|
            index = one["row"] || (last += 1)
            [index.to_s, Entry.new(group.sheet_at(index), one)]
          end
        end

        #: (Group) -> untyped
        def params_of(group)
          drawn = group.rows.each_with_index.select { |row, _| sends?(group, row) }
          untouched = drawn.to_h { |row, index| [index.to_s, Entry.new(row)] }
          rows = untouched.merge(children[group].to_h).transform_values(&:params)
          group.many? ? group.number(rows) : rows["0"]
        end

        # A new record's form sends the rows that it starts with, but the caller's own take the place of empty ones.
        #: (Group, Sheet) -> bool
        def sends?(group, row) = sheet.saved? ? !group.writes? : !(children.key?(group) && group.spare?(row))
      end
    end
  end
end
