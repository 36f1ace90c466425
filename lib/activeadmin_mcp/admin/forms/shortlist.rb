# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Keeps Formtastic from loading and drawing more choices than could bind.
      module Shortlist
        KEY = :activeadmin_mcp_shortlist

        # Prepended to Formtastic's collections. Outside a reading of a form, each hook only calls `super`.
        module Collections
          # @rbs @_mcp_collection: untyped

          #: () -> untyped
          def raw_collection
            Shortlist.on? ? @_mcp_collection ||= Shortlist.or_none { Shortlist.cut(super, self) } : super
          end

          #: () -> untyped
          def collection = Shortlist.on? ? Shortlist.or_none { super } : super
        end

        #: [T] () { () -> T } -> T
        def self.apply(&) = Marker.with(KEY, true, &)

        #: () -> boolish
        def self.on? = ActiveSupport::IsolatedExecutionState[KEY]

        # One more than may bind, by which the list is later known to be cut, and any others that are selected.
        #: (untyped, untyped) -> untyped
        def self.cut(items, input)
          return items unless items.respond_to?(:take)

          first = items.take([items.try(:limit_value), Choices::MOST + 1].compact.min)
          first.size > Choices::MOST ? first | selected(items, input) : first
        end

        #: () { () -> untyped } -> untyped
        def self.or_none
          yield
        rescue Fault => e
          Fault.report(e)
          []
        end

        #: (untyped, untyped) -> Array[untyped]
        def self.selected(items, input)
          chosen = Array.wrap(input.options[:selected] || input.object.try(input.association_primary_key)).map(&:to_s)
          return items.where(items.primary_key => chosen).to_a if items.is_a?(ActiveRecord::Relation)

          items.select { |item| chosen.include?((item.is_a?(Array) ? item[1] : item.try(:id) || item).to_s) }
        end

        private_class_method :selected
      end
    end
  end
end
