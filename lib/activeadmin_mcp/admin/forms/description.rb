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
          { source: form.source, attributes: attributes(offered(form)), nested: }
        end

        #: (Form) -> Array[Field]
        def self.offered(form) = unlocked(form.fields - search_boxes(form))

        # One field, or a child's by its path, with the choices that `search` finds.
        #: (Form, String, String) -> Hash[Symbol, untyped]
        def self.of_field(form, path, search)
          fields = by_path(form.fields, form.groups)
          wanted = path.gsub(/(?:_attributes)?(?:\[\d*\])?\./i, ".")
          field = LooseName.find(wanted, fields.to_a) { |name, _| [name] }&.last
          raise unknown_field(path, fields.keys) unless field

          description = FieldDescription.new(field)
          value = field.rules.parent ? description.value.slice(:default) : description.value
          { source: form.source, attributes: [description.to_h(search).merge(value)], nested: [] }
        end

        # A saved child's id and values.
        #: (Fieldset, told: bool) -> Hash[String, untyped]
        def self.record(row, told:)
          id = { "id" => row.record ? Records::Value.encode(row.record.id) : row.id }
          return id unless told

          inner = unlocked(row.groups).to_h { |group| [group.param, saved(group)[:records]] }
          id.merge(values(row), inner.compact)
        end

        # Each field's `current` or `default`, where the caller may be told it.
        #: (Fieldset) -> Hash[String, untyped]
        def self.values(fieldset)
          pairs = fieldset.fields.flat_map { |field| [field.name].product(FieldDescription.new(field).value.values) }
          pairs.to_h.except("_destroy")
        end

        #: (String, Array[String]) -> Refusal
        def self.unknown_field(path, known)
          Refusal.invalid_arguments(["field is not a field of this form.#{Core.did_you_mean(path, known)}"])
        end

        #: (Array[Field], Array[NestedFields], ?String) -> Hash[String, Field]
        def self.by_path(fields, groups, prefix = "")
          unlocked(groups).reduce(unlocked(fields).index_by { |field| "#{prefix}#{field.name}" }) do |found, group|
            fieldsets(group).reduce(found) do |all, one|
              by_path(one.fields, one.groups, "#{prefix}#{group.name}.").merge(all)
            end
          end
        end

        # An autocomplete's own box stores nothing, and its hidden key is offered instead.
        #: (Form) -> Array[Field]
        def self.search_boxes(form)
          stems = form.fields.select(&:filled_key?).map { |field| field.storage.association.name.to_s }
          form.fields.select do |field|
            field.input.kind == :text && !field.storage.column && stems.any? { |stem| field.name.include?(stem) } &&
              (!field.storage.assignable? || field.input.widget&.fetches?)
          end
        end

        #: (Array[Field]) -> Array[Hash[Symbol, untyped]]
        def self.attributes(fields)
          unlocked(fields).map { |field| FieldDescription.new(field).then { |one| one.to_h.merge(one.value) } }
        end

        #: (NestedFields) -> Hash[Symbol, untyped]
        def self.presets(group)
          { starts_with: group.presets.map { |row| { attributes: attributes(row.fields) } } }.compact_blank
        end

        #: (Array[untyped]) -> Array[untyped]
        def self.unlocked(parts) = parts.reject(&:lock)

        #: (NestedFields) -> Array[Fieldset]
        def self.fieldsets(group) = unlocked(group.templates + group.rows)

        # What any of its children can take.
        #: (NestedFields) -> Hash[Symbol, untyped]?
        def self.shape(group)
          all = fieldsets(group)
          attributes = unlocked(all.flat_map(&:fields)).uniq(&:name).map { |field| child_field(field, group) }
          nested = unlocked(all.flat_map(&:groups)).uniq(&:param).filter_map { |inner| shape(inner) }
          return if (attributes + nested).empty?

          { name: group.name, param: group.param, multiple: group.many?, can_add: group.can_add?, attributes:, nested:,
            variants: group.variants.presence }.compact
        end

        # A saved child's values are in its record.
        #: (Field, NestedFields) -> Hash[Symbol, untyped]
        def self.child_field(field, group)
          one = FieldDescription.new(field)
          one.to_h.merge(group.document? ? one.value : one.value.slice(:default))
        end

        # The saved children, whose ids a change must give.
        #: (NestedFields) -> Hash[Symbol, untyped]
        def self.saved(group)
          rows = group.rows.select(&:id)
          note = "Only the first #{MOST_RECORDS} of #{rows.size} children are listed." if rows.size > MOST_RECORDS
          { records: rows.first(MOST_RECORDS).map { |row| record(row, told: group.told?) }, note: }.compact_blank
        end

        private_class_method :by_path, :search_boxes, :attributes, :presets, :unlocked, :fieldsets, :shape,
                             :child_field, :saved, :unknown_field
      end
    end
  end
end
