# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # Prepended to Arbre's builder. In a page's text, the innermost element whose code reads a secret is emptied.
        module SecretElements
          CURRENT = LocalState.new(:secret_elements)

          # Gives the HTML that the block draws.
          #: (SecretReads) { () -> String } -> String
          def self.during(reads, &draw)
            html = ""
            reads.read_in? { html = CURRENT.with(reads, &draw) } ? "[FILTERED]" : html
          end

          # For a cell or a row, which is left out whole.
          #: [T] () { () -> T } -> T
          def self.pause(&) = CURRENT.with(nil, &)

          #: (*untyped) ?{ (*untyped) -> untyped } -> untyped
          def build_tag(...)
            reads = CURRENT.value or return super
            tag = nil #: untyped
            tag.content = "[FILTERED]" if reads.read_in? { tag = super }
            tag
          end
        end
      end
    end
  end
end
