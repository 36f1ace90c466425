# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # The numbers that stand for keys and linked texts in one trial, and whether all that the app took were drawn.
        class Marks
          # @rbs @kinds: Hash[String, Symbol]
          # @rbs @owed: Array[String]
          # @rbs @untaken: Hash[untyped, bool]

          FIRST = 918_273_645_000
          # Rails may ask for a key several times, to try each route.
          RAILS = %r{/action(?:pack|view)[^/]*/lib/}

          #: () -> void
          def initialize
            @kinds = {}
            @owed = []
            @untaken = {}.compare_by_identity
          end

          #: (TrackedText) -> TrackedText
          def hand_out(text)
            @untaken[text] = true
            text
          end

          #: (Symbol, ?untyped) -> String
          def take(kind, source = nil)
            @untaken.delete(source)
            mark = (FIRST + @kinds.size).to_s
            @kinds[mark] = kind
            caller = caller_locations(1, 4).to_a.map { |frame| frame.path.to_s }.find { |path| !path.start_with?(AppError::OWN_FOLDER) }
            @owed << mark unless RAILS.match?(caller.to_s)
            mark.dup
          end

          #: (String) -> bool
          def all_in?(html) = @untaken.empty? && @owed.all? { |mark| html.include?(mark) }

          # Whether the app's own code has had a key as text, which it can compare unseen.
          #: () -> bool
          def key_taken? = @owed.any? { |mark| @kinds[mark] != :text }

          #: (Symbol, String) -> bool
          def in?(kind, text) = @kinds.any? { |mark, own| own == kind && text.include?(mark) }
        end
      end
    end
  end
end
