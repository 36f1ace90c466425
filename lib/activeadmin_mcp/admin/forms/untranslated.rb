# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Prepended to Formtastic's localizer. Labels, hints and placeholders are a third of drawing a form,
      # and only a description needs them. Outside `during`, each hook only calls `super`.
      module Untranslated
        KEY = :activeadmin_mcp_untranslated
        CAPTIONS = %i[label hint placeholder].freeze

        # Prepended to Formtastic's inputs.
        module Labels
          #: () -> untyped
          def render_label? = Untranslated.now? ? false : super
        end

        # Prepended to its dates and times.
        module PartLabels
          #: (Symbol) -> untyped
          def fragment_label(_part) = Untranslated.now? ? "" : super
        end

        #: [T] () { () -> T } -> T
        def self.during(&) = Marker.with(KEY, true, &)

        #: () -> boolish
        def self.now? = ActiveSupport::IsolatedExecutionState[KEY]

        #: (untyped, untyped, Symbol, *untyped) -> untyped
        def localize(_key, _value, type, *)
          super unless Untranslated.now? && CAPTIONS.include?(type)
        end
      end
    end
  end
end
