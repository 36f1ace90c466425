# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What may be written in a form, for the caller who is to fill it in.
      module Description
        MOST_RECORDS = 100

        #: (Form) -> Hash[Symbol, untyped]
        def self.of(form)
          nested = unlocked(form.groups).filter_map { |group| shape(group)&.merge(saved(group), presets(group)) }
          { source: form.source, attributes: attributes(form.fields), nested: }
        end

        #: (Array[Field]) -> Array[Hash[Symbol, untyped]]
        def self.attributes(fields)
          unlocked(fields).map { |field| FieldDescription.new(field).then { |one| one.to_h.merge(one.value) } }
        end

        #: (Group) -> Hash[Symbol, untyped]
        def self.presets(group)
          { starts_with: group.presets.map { |row| { attributes: attributes(row.fields) } } }.compact_blank
        end

        #: (Array[untyped]) -> Array[untyped]
        def self.unlocked(parts) = parts.reject(&:lock)

        # What any of its children can take.
        #: (Group) -> Hash[Symbol, untyped]?
        def self.shape(group)
          sheets = unlocked([group.template, *group.rows].compact)
          attributes = unlocked(sheets.flat_map(&:fields)).uniq(&:name).map { |field| child_field(field) }
          nested = unlocked(sheets.flat_map(&:groups)).uniq(&:param).filter_map { |inner| shape(inner) }
          return if (attributes + nested).empty?

          { name: group.name, param: group.param, multiple: group.many?, can_add: !sheets.all?(&:saved?),
            attributes:, nested: }
        end

        # A saved child's values are in its record.
        #: (Field) -> Hash[Symbol, untyped]
        def self.child_field(field)
          FieldDescription.new(field).then { |one| one.to_h.merge(one.value.slice(:default)) }
        end

        # The saved children, whose ids a change must give.
        #: (Group) -> Hash[Symbol, untyped]
        def self.saved(group)
          rows = group.rows.select(&:id)
          note = "Only the first #{MOST_RECORDS} of #{rows.size} children are listed." if rows.size > MOST_RECORDS
          { records: rows.first(MOST_RECORDS).map { |row| record(row, told: group.told?) }, note: }.compact_blank
        end

        #: (Sheet, told: bool) -> Hash[String, untyped]
        def self.record(row, told:)
          id = { "id" => row.record ? Records::Value.encode(row.record.id) : row.id }
          return id unless told

          values = row.fields.flat_map { |field| [field.name].product(FieldDescription.new(field).value.values) }
          inner = unlocked(row.groups).to_h { |group| [group.param, saved(group)[:records]] }
          id.merge(values.to_h.except("_destroy"), inner.compact)
        end

        private_class_method :attributes, :presets, :unlocked, :shape, :child_field, :saved, :record
      end
    end
  end
end
