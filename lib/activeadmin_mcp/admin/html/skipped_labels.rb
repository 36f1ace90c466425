# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Prepended to Formtastic's localizer. Labels, hints and placeholders are a third of drawing a long form, and only
      # a description needs them. Outside `during`, each hook only calls `super`.
      module SkippedLabels
        CURRENT = LocalState.new(:skipped_labels)
        TEXTS = %i[label hint placeholder].freeze

        # Prepended to Formtastic's inputs.
        module Inputs
          #: () -> untyped
          def render_label? = CURRENT.value ? false : super
        end

        # Prepended to its errors, which it would look up under several names, twice for each input.
        module Errors
          #: () -> untyped
          def errors
            input = self #: untyped
            CURRENT.value && input.object.try(:errors).blank? ? [] : super
          end
        end

        # Prepended to its dates and times.
        module DateParts
          #: (Symbol) -> untyped
          def fragment_label(_part) = CURRENT.value ? "" : super
        end

        #: [T] () { () -> T } -> T
        def self.during(&) = CURRENT.with(true, &)

        #: (untyped, untyped, Symbol, *untyped) -> untyped
        def localize(_key, _value, type, *)
          super unless CURRENT.value && TEXTS.include?(type)
        end
      end
    end
  end
end
