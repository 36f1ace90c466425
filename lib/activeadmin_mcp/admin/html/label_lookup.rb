# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # A search for the choices that have any of several labels, in one pass over the list.
      class LabelLookup < LabelSearch
        # @rbs @labels: Set[String]

        # For more, a condition on each costs the database more than it saves.
        MOST_NARROWED = 50

        #: (Array[String]) -> void
        def initialize(labels)
          super("")
          @labels = labels.to_set { |label| fold(label) }
        end

        private

        #: (String) -> String
        def fold(label) = (label.ascii_only? ? label : label.scrub.unicode_normalize(:nfkc)).squish.downcase

        #: (String) -> bool
        def match?(label) = @labels.include?(fold(label))

        #: (Records::Attribute) -> untyped
        def condition(label)
          return if @labels.size > MOST_NARROWED

          each = @labels.map { |text| holding(text.split, label) }
          each.reduce(:or) if each.all?
        end
      end
    end
  end
end
