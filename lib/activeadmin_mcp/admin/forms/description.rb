# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # What may be written in a form, for the caller who is to fill it in.
      module Description
        MOST_OPTIONS = 100
        MOST_RECORDS = 100
        TYPES = { number: :decimal, text: :string }.freeze

        #: (Array[Field], Array[Group]) -> Hash[Symbol, untyped]
        def self.of(fields, groups) = { attributes: fields.reject(&:lock).map { |one| field(one).merge(value(one)) }, nested: nested(groups) }

        #: (Array[Group]) -> Array[Hash[Symbol, untyped]]
        def self.nested(groups) = groups.reject(&:lock).filter_map { |one| group(one) }

        #: (Group) -> Hash[Symbol, untyped]?
        def self.group(group)
          sheets = [group.template, *group.rows].compact.reject(&:lock)
          fields = sheets.flat_map(&:fields).reject(&:lock).uniq(&:name)
          inner = nested(sheets.flat_map(&:groups).reject(&:lock).uniq(&:param)).map { |one| one.except(:records, :note) }
          return if fields.empty? && inner.empty?

          { name: group.name, param: group.param, multiple: group.many?, can_add: sheets.any? { |sheet| !sheet.saved? },
            attributes: fields.map { |one| field(one).merge(one.saved? ? {} : value(one)) }, nested: inner, **records(group) }
        end

        # The saved children, whose ids a change must give.
        #: (Group) -> Hash[Symbol, untyped]
        def self.records(group)
          saved = group.rows.select(&:id)
          records = saved.first(MOST_RECORDS).map do |row|
            values = row.fields.to_h { |one| [one.name, value(one)] }.compact_blank.transform_values { |one| one.values.first }
            inner = row.groups.reject(&:lock).to_h { |one| [one.param, records(one)[:records]] }.compact
            { "id" => row.record ? Records::Value.encode(row.record.id) : row.id, **(group.told? ? values.except("_destroy") : {}), **inner }
          end
          { records:, note: ("Only the first #{MOST_RECORDS} of #{saved.size} children are listed." if saved.size > MOST_RECORDS) }.compact_blank
        end

        #: (Field) -> Hash[Symbol, untyped]
        def self.field(field)
          caption = field.input.caption.to_h
          { name: field.name, as: caption[:as], type: type(field), label: caption[:label], hint: caption[:hint],
            required: field.slot.required? || (caption[:required] == true && field.input.kind != :checkbox),
            multiple: (true if field.input.multiple?), **choices(field) }.compact
        end

        #: (Field) -> Symbol
        def self.type(field)
          return { file: :file, checkbox: :boolean }.fetch(field.input.kind) if %i[file checkbox].include?(field.input.kind)

          (field.slot.type if field.family == field.slot.family) || TYPES.fetch(field.family, field.family)
        end

        #: (Field) -> Hash[Symbol, untyped]
        def self.choices(field)
          all = field.input.choices.options.presence || field.slot.values.map { |value| { value:, label: value.humanize } }
          options = all.first(MOST_OPTIONS).map { |option| option.merge(value: typed(field, option[:value])) }
          cut = { truncated: true, note: "Only the first #{MOST_OPTIONS} choices are listed." } if all.size > MOST_OPTIONS
          # The label that came back filtered would tell which is the secret's.
          { collection: options.pluck(:value), options: (options unless field.secret?), **cut.to_h }.compact_blank
        end

        #: (Field) -> Hash[Symbol, untyped]
        def self.value(field)
          return { current: field.stored } if field.known?

          input = field.input
          return {} unless field.told? && input.value.present?

          drawn = input.kind == :checkbox ? input.value == input.states.first : typed(field, input.value)
          { (field.saved? ? :current : :default) => drawn }
        end

        #: (Field, untyped) -> untyped
        def self.typed(field, text)
          return text.map { |item| typed(field, item) } if text.is_a?(Array)
          return Integer(text, 10, exception: false) || text if field.family == :integer

          field.family == :boolean ? { "true" => true, "false" => false }.fetch(text, text) : text
        end

        private_class_method :nested, :group, :records, :field, :type, :choices, :value, :typed
      end
    end
  end
end
