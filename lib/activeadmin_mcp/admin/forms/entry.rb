# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A sheet with the caller's checked values entered in it.
      class Entry
        # @rbs @params: Hash[String, untyped]?

        attr_reader :sheet #: Sheet
        attr_reader :values #: Hash[Field, untyped]
        # Each group's named children, by the index that they are sent under.
        attr_reader :children #: Hash[Group, Hash[Integer, Entry]]

        # `filled` is the core's entry. It may name more than this sheet has.
        #: (Sheet, ?Hash[String, untyped]) -> void
        def initialize(sheet, filled = {})
          @sheet = sheet
          values, children = filled.values_at("values", "children").map(&:to_h)
          @values = sheet.fields.select { |field| values.key?(field.name) }.index_with { |field| values[field.name] }
          @children = sheet.groups.select { |group| children.key?(group.param) }
                           .index_with { |group| place(group, children[group.param]) }
        end

        #: () -> Array[String]
        def names = values.keys.map(&:name) + children.keys.map(&:param)

        #: () -> bool
        def destroys? = values.any? { |field, value| field.name == "_destroy" && value }

        #: () -> Hash[String, untyped]
        def params
          @params ||= begin
            fields = sheet.fields.map { |field| values.key?(field) ? Wire.params(field, values[field]) : field.unnamed }
            {}.merge(*fields, sheet.groups.to_h { |group| [group.param, params_of(group)] }.compact_blank)
          end
        end

        # Yields each child with its group, its index and its name in a message.
        #: (String) { (Entry, Group, Integer, String) -> untyped } -> Array[untyped]
        def flat_map_children(prefix)
          children.flat_map do |group, entries|
            entries.each_with_index.flat_map do |(index, child), position|
              yield child, group, index, "#{prefix}#{group.param}#{"[#{position}]" if group.many?}"
            end
          end
        end

        #: () -> Array[untyped]
        def secret_values
          values.select { |field, _| field.secret? && field.input.kind == :text }.values +
            flat_map_children("") { |child| child.secret_values }
        end

        private

        #: (Group, Array[Hash[String, untyped]]) -> Hash[Integer, Entry]
        def place(group, filled)
          added = (group.rows.size..).each
          filled.to_h do |one|
            row = one["row"]
            [row || added.next, Entry.new(row ? group.rows.fetch(row) : group.template || sheet, one)]
          end
        end

        #: (Group) -> untyped
        def params_of(group)
          named = children.fetch(group, {})
          untouched = keeps_drawn_rows?(group) ? group.rows.each_with_index.to_h { |row, index| [index, Entry.new(row)] } : {}
          rows = untouched.merge(named).to_h { |index, entry| [index.to_s, entry.params] }
          group.many? ? number(group, rows) : rows["0"]
        end

        # A new record's form sends the rows that it starts with, unless the caller has given its own instead.
        #: (Group) -> bool
        def keeps_drawn_rows?(group) = sheet.saved? ? !group.writes? : !(children.key?(group) && group.template)

        # As the script of a sortable list does for a row that is added.
        #: (Group, Hash[String, untyped]) -> Hash[String, untyped]
        def number(group, rows)
          name, first = group.order || (return rows)
          taken = group.rows.flat_map(&:fields).filter_map { |field| field.input.value.presence&.to_i if field.name == name }
          free = ((taken.max&.succ || first)..)
          rows.values.select { |row| row[name] == "" && row["id"].blank? }.zip(free) { |row, number| row[name] = number.to_s }
          rows
        end
      end
    end
  end
end
