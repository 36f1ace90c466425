# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # A column behind the app's own reader. The form's value may be in another unit, or a mask.
      class Masked < Virtual
        #: () -> bool
        def stored? = true

        #: (untyped) -> untyped
        def read(record) = Value.encode(record.public_send(name))

        #: (untyped, untyped) -> bool
        def keeps?(_stored, _value) = false

        private

        # Money kept in cents is entered with a point.
        #: () -> Attribute?
        def typed = super.then { |attribute| attribute unless attribute&.family == :integer }
      end
    end
  end
end
