# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Prepended to Formtastic's localizer. Looking up labels, hints and placeholders is a fifth of drawing
      # a form, and only a description needs them. Outside `during`, it only calls `super`.
      module Untranslated
        KEY = :activeadmin_mcp_untranslated
        CAPTIONS = %i[label hint placeholder].freeze

        #: [T] () { () -> T } -> T
        def self.during(&) = Marker.with(KEY, true, &)

        #: (untyped, untyped, Symbol, *untyped) -> untyped
        def localize(_key, _value, type, *)
          super unless ActiveSupport::IsolatedExecutionState[KEY] && CAPTIONS.include?(type)
        end
      end
    end
  end
end
