# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Tells a rule that refuses every record from one that depends on the record, by showing it a
    # blank one and seeing whether it looks.
    class BlankRecord
      # @rbs @model: untyped

      # For the record's attribute set, which an enum's predicates read directly.
      module WatchedAttributes
        attr_writer :mcp_record #: untyped

        #: (String) -> untyped
        def [](name) = @mcp_record.send(:mcp_look) { super }

        # Asked by `respond_to?`, and the same for every record.
        #: (String) -> bool
        def key?(name) = @mcp_record.class.attribute_types.key?(name)
      end

      # Notes the first look. `accessed_fields` would also count what the model's own defaults read.
      module Watcher
        #: (untyped) -> untyped
        def self.watch(record)
          Admin.prepend_to(record.instance_variable_get(:@attributes), WatchedAttributes).mcp_record = record
          Admin.prepend_to(record, self)
        end

        attr_reader :mcp_looked_at #: bool?
        # Makes the first look end the visit.
        attr_writer :mcp_tripwire #: bool?

        #: (*untyped) -> untyped
        def _read_attribute(...) = mcp_look { super }

        #: (*untyped) -> untyped
        def read_attribute(...) = mcp_look { super }

        #: () -> untyped
        def attributes = mcp_look { super }

        #: (untyped) -> untyped
        def association(_name) = mcp_look { super }

        #: () -> bool
        def persisted? = mcp_look { super }

        #: () -> bool
        def new_record? = mcp_look { super }

        # Pundit keys its cache by the record, which would read the id.
        #: () -> Integer
        def hash = __id__.hash

        private

        #: () { () -> untyped } -> untyped
        def mcp_look
          @mcp_looked_at = true
          @mcp_tripwire ? raise(Visit::Exit) : yield
        end
      end

      # The records that CanCanCan's rules name one by one, of which a blank record tells nothing.
      #: (untyped, untyped) -> Array[untyped]
      def self.named_in_rules(controller, model)
        adapter = controller.active_admin_authorization
        adapter.respond_to?(:cancan_ability) ? adapter.cancan_ability.send(:rules).flat_map(&:subjects).grep(model) : []
      end

      #: (untyped) -> void
      def initialize(model)
        @model = model
      end

      # Whether the block accepts a blank record, or has to look at it to decide.
      #: () { (untyped) -> untyped } -> bool
      def may_pass?
        blank = build or return true
        begin
          yield(blank) || blank.mcp_looked_at ? true : false
        rescue AppError
          blank.mcp_looked_at || raise
        end
      end

      # A blank record that ends the visit in which it is looked at.
      #: () -> untyped
      def tripwire = build&.tap { |blank| blank.mcp_tripwire = true }

      private

      # Some models cannot be built from nothing, and are then decided at the call.
      #: () -> untyped
      def build
        Watcher.watch(@model.new)
      rescue AppError => e
        AppError.expect(e)
      end
    end
  end
end
