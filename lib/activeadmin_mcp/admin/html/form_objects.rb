# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Prepended to Rails' form helper, to note what each form is built on, which its HTML cannot say. Outside
      # `noting`, the hook only calls `super`.
      module FormObjects
        CURRENT = LocalState.new(:form_objects)
        MARK = "data-mcp-object"

        # Each form's scope and object are added to `found`, and the form is marked with their place there.
        #: [T] (Array[[String?, untyped]]) { () -> T } -> T
        def self.noting(found, &) = CURRENT.with(found, &)

        # `form_for`, and so Formtastic, come through here too.
        #: (**untyped) ?{ (untyped) -> untyped } -> untyped
        def form_with(**options)
          found = CURRENT.value or return super
          object = options[:model].is_a?(Array) ? options[:model].last : options[:model]
          found << [(options[:scope] || object.try(:model_name)&.param_key)&.to_s, object]
          super(**options, html: { **options[:html].to_h, MARK => found.size - 1 })
        end
      end
    end
  end
end
