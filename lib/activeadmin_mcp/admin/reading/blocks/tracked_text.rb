# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # What a block is given for a key, or for an attribute of a linked record. It may be put into text, as a mark,
        # and the mark must then be drawn. So it cannot decide what the block shows.
        class TrackedText < TrackedValue
          # @rbs @mcp_kind: Symbol

          # `kind` is :key, :foreign_key or :text.
          #: (Trial, Symbol) -> void
          def initialize(trial, kind)
            super(trial)
            @mcp_kind = kind
          end

          #: () -> String
          def to_s = @trial.marks.take(@mcp_kind, self)

          alias to_param to_s

          #: (String) -> String
          def to_query(name) = "#{name}=#{self}"

          # Rails' helpers ask these, and the answers are the same for every record.
          #: (untyped) -> bool
          def is_a?(_kind) = false

          #: () -> bool
          def nil? = false

          #: () -> bool
          def blank? = false

          #: () -> bool
          def present? = true
        end
      end
    end
  end
end
