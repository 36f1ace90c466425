# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # A tree like a form's, of those of a model's writers that the controller permits.
      class PermittedInputs
        # @rbs @permits: PermittedParams

        SHAPES = { one: "", list: [""], document: {} }.freeze
        # `permit!` and an association that leads back would never end.
        DEEPEST = 3

        #: (PermittedParams) -> void
        def initialize(permits)
          @permits = permits
        end

        # Nil if the controller cannot be asked. `record` is nil for a new one.
        #: (untyped, untyped) -> Hash[String, untyped]?
        def tree(model, record)
          kept = SHAPES.transform_values { |blank| @permits.keep(sample(model, blank, DEEPEST)) }.compact
          inputs(model, record, kept) if kept.any?
        end

        private

        #: (untyped, untyped, Integer) -> Hash[String, untyped]
        def sample(model, blank, depth)
          lists = children(model).filter_map do |param, link|
            next if depth.zero?

            row = sample(link.klass, blank, depth - 1).merge("_destroy" => "")
            [param, link.collection? ? { "0" => row } : row]
          end
          writers(model).index_with(blank).merge(lists.to_h)
        end

        # `kept` has what was left of the sample of each shape.
        #: (untyped, untyped, Hash[Symbol, untyped]) -> Hash[String, untyped]
        def inputs(model, record, kept)
          names = writers(model) + (record ? ["_destroy"] : []) - (record ? Array(model.primary_key) : [])
          fields = names.filter_map { |name| input(model, name, kept) }.index_by(&:key)
          groups = children(model).to_h { |param, link| [param, nested(link, record, within(kept, param, link))] }
          fields.merge(groups.compact)
        end

        #: (untyped, String, Hash[Symbol, untyped]) -> PlainInput?
        def input(model, name, kept)
          return (PlainInput.new(name, :checkbox) if kept[:one]&.key?(name)) if name == "_destroy"

          shapes = kept.select { |shape, params| params[name] == SHAPES[shape] }.keys
          return if shapes.empty?

          storage = Records::FieldStorage.of(model, name)
          PlainInput.for(name, storage, ([natural_shape(storage)] & shapes).first || shapes.fetch(0))
        end

        #: (untyped) -> Symbol
        def natural_shape(storage)
          return :list if storage.is_a?(Records::FieldStorage::Links) || storage.type == :array || storage.try(:many?)

          storage.family == :opaque ? :document : :one
        end

        #: (Hash[Symbol, untyped], String, untyped) -> Hash[Symbol, untyped]
        def within(kept, param, link)
          kept.transform_values do |params|
            params.dig(param, *("0" if link.collection?))
          end.compact_blank
        end

        #: (untyped, untyped, Hash[Symbol, untyped]) -> untyped
        def nested(link, record, kept)
          return if kept.empty?

          saved = Array.wrap(record&.public_send(link.name)).map do |child|
            inputs(link.klass, child, kept).merge("id" => PlainInput.new("id", :hidden, value: child.id.to_s))
          end
          blank = inputs(link.klass, nil, kept).except("id")
          link.collection? ? Html::NestedRows.new(saved, [blank]) : saved.first || blank
        end

        #: (untyped) -> Hash[String, untyped]
        def children(model)
          links = model.nested_attributes_options.keys.map { |name| model.reflect_on_association(name) }
          links.reject(&:polymorphic?).index_by { |link| "#{link.name}_attributes" }
        end

        #: (untyped) -> Array[String]
        def writers(model) = Records::FieldStorage.writers(model)
      end
    end
  end
end
