# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Prepended to Formtastic's collections. While a form is read, a choice whose label is made of a secret is named
      # by its id.
      module SecretLabels
        # @rbs @_mcp_reads: untyped

        CURRENT = LocalState.new(:secret_labels)

        #: [T] (untyped) { () -> T } -> T
        def self.during(reads, &) = CURRENT.with(reads, &)

        # Prepended to Rails' helpers for options, which a form without Formtastic uses.
        module Options
          #: (untyped, untyped, untyped, *untyped) -> untyped
          def options_from_collection_for_select(collection, value_method, text_method, *rest)
            reads = CURRENT.value or return super
            text = text_method.respond_to?(:call) ? text_method : text_method.to_sym.to_proc
            super(collection, value_method, ->(item) { SecretLabels.of(reads, item) { text.call(item) } }, *rest)
          end
        end

        # The label that the block makes for an item, unless that takes a secret.
        #: (untyped, untyped) { () -> untyped } -> untyped
        def self.of(reads, item)
          return yield unless item.is_a?(ActiveRecord::Base)

          reads.unless_read(item) { [yield] }.to_a.fetch(0) { "#{item.class.model_name.human} ##{item.id}" }
        end

        # A long list asks for its labels after the form is drawn.
        #: (untyped, untyped) -> untyped
        def send_or_call(method, item)
          reads = @_mcp_reads ||= CURRENT.value
          return super unless reads && item.is_a?(ActiveRecord::Base) && method.to_s != "id"

          input = self #: untyped
          return super if method == input.options[:member_value]

          SecretLabels.of(reads, item) { super }
        end
      end
    end
  end
end
