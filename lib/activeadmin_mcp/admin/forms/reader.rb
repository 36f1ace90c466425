# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Makes a Form of a page's markup and its controller's permitted params.
      class Reader
        # @rbs @key: String
        # @rbs @page: Page
        # @rbs @registration: Registration
        # @rbs @tree: Hash[String, untyped]

        #: (Page) -> void
        def initialize(page)
          @page = page
          @registration = page.stop.registration
          @tree = page.markup&.tree || {}
          keys = [@registration.config.param_key.to_s, @registration.config.resource_name.singular]
          @key = keys.find { |key| @tree[key].is_a?(Hash) } || keys.fetch(0)
        end

        #: () -> Array[String]
        def shown_names = build(drawn, nil).shown_names

        # Permitted params may depend on the values that are `given`.
        #: (?Hash[String, untyped]) -> Form
        def form(given = {})
          permits = Permits.new(@page.saver, @key)
          inputs = drawn.merge(undrawn(permits))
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
        #: (Permits) -> Hash[String, untyped]
        def undrawn(permits)
          wanted = @registration.writable - drawn.keys
          return {} if drawn? && wanted.empty?

          permitted = PermittedInputs.new(permits).tree(model, @page.record)&.except("_destroy") ||
                      wanted.index_with { |name| PlainInput.for(name, Records::Slots.of(model, name), :one) }
          drawn? ? permitted.slice(*wanted) : permitted
        end

        #: (Hash[String, untyped], untyped) -> Form
        def build(inputs, kept)
          rules = Rules.new(@page.stop.tour.reader, @registration, model, kept)
          saved = !@page.record.nil?
          outside = Sheet.new(@tree.except(@key), rules.outside, nil, saved:)
          source = drawn? ? "form" : "permit_params"
          Form.new(@key, Sheet.new(inputs, rules, @page.record, saved:), outside, source:)
        end

        #: () -> Refusal
        def nothing_permitted = Refusal.new(:not_available, "#{@registration.name} permits no attribute of its form.")
      end
    end
  end
end
