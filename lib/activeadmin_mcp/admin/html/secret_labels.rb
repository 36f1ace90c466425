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

        # A long list asks for its labels after the form is drawn.
        #: (untyped, untyped) -> untyped
        def send_or_call(method, item)
          reads = @_mcp_reads ||= CURRENT.value
          return super unless reads && item.is_a?(ActiveRecord::Base) && method.to_s != "id"

          input = self #: untyped
          return super if method == input.options[:member_value]

          reads.unless_read(item) { [super] }.to_a.fetch(0) { "#{item.class.model_name.human} ##{item.id}" }
        end
      end
    end
  end
end
