# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Makes a Form of a page's markup and its controller's permitted params.
      class FormReader
        # @rbs @key: String
        # @rbs @page: FormPage
        # @rbs @registration: Registration
        # @rbs @tree: Hash[String, untyped]

        #: (FormPage) -> void
        def initialize(page)
          @page = page
          @registration = page.opened.registration
          @tree = page.markup&.tree || {}
          keys = [@registration.config.param_key.to_s, @registration.config.resource_name.singular]
          @key = keys.find { |key| @tree[key].is_a?(Hash) } || keys.fetch(0)
        end

        #: () -> Array[String]
        def shown_names = drawn_form.shown_names

        # The form as it is drawn, whatever is permitted.
        #: () -> Form
        def drawn_form = build(drawn, nil)

        # Permitted params may depend on the values that are `given`.
        #: (?Hash[String, untyped]) -> Form
        def form(given = {})
          permits = PermittedParams.new(@page.saver, @key)
          inputs = drawn.merge(undrawn(permits))
          @registration.writable.grep(/\./).each { |path| add_to_children(inputs, model, path.split(".")) }
          sample = permits.sample(inputs)
          texts = given.select { |name, value| sample[name].is_a?(String) && (value in String | Integer) }
          kept = permits.keep(sample.merge(texts.transform_values(&:to_s)))
          raise nothing_permitted if kept ? kept.empty? : inputs.empty? && !drawn?

          build(inputs, kept)
        end

        private

        #: () -> Hash[String, untyped]
        def drawn = @tree[@key].is_a?(Hash) ? @tree[@key] : {}

        #: () -> bool
        def drawn? = @tree.any?

        #: () -> untyped
        def model = @page.record&.class || @registration.model

        # The inputs that permitted params add: all of them without a form, and else those that `writable:` names.
        #: (PermittedParams) -> Hash[String, untyped]
        def undrawn(permits)
          wanted = @registration.writable.grep_v(/\./) - drawn.keys
          return {} if drawn? && wanted.empty?

          permitted = PermittedInputs.new(permits).tree(model, @page.record)&.except("_destroy") ||
                      wanted.index_with { |name| PlainInput.for(name, Records::FieldStorage.of(model, name), :one) }
          drawn? ? permitted.slice(*wanted) : permitted
        end

        # Gives each row the input that a path in `writable:` names, if the form lacks it.
        #: (Hash[String, untyped], untyped, Array[String]) -> void
        def add_to_children(tree, owner, path)
          name = path.fetch(0)
          storage = Records::FieldStorage.of(owner, name)
          return tree[name] ||= PlainInput.for(name, storage, :one) if path.one? && storage.stored?

          node = tree["#{name}_attributes"]
          link = owner.reflect_on_association(name) if node && !path.one?
          return if link.nil? || link.polymorphic?

          (node.is_a?(Html::NestedRows) ? node.all : [node]).each { |row| add_to_children(row, link.klass, path.drop(1)) }
        end

        #: (Hash[String, untyped], untyped) -> Form
        def build(inputs, kept)
          rules = Rules.new(@page.opened.context, @registration, model, kept)
          saved = !@page.record.nil?
          outside = Fieldset.new(@tree.except(@key), rules.outside, nil, owner: @page, saved:)
          source = drawn? ? "form" : "permit_params"
          Form.new(@page, @key, Fieldset.new(inputs, rules, @page.record, owner: @page, saved:), outside, source:)
        end

        #: () -> Refusal
        def nothing_permitted = Refusal.new(:not_available, "#{@registration.name} permits no attribute of its form.")
      end
    end
  end
end
