# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # What a listing asks of a resource's controller, where that would only pass it on to the adapter. Setting up a
    # controller for each resource would take most of the listing's time.
    class StockAuthorization
      # @rbs @adapter: untyped
      # @rbs @decorator: untyped

      # For each resource, one of these or else a stand-in. `visit` is to the namespace.
      #: (Visit) -> ^(Registration) -> untyped
      def self.within(visit)
        kind, user = nil #: untyped
        lambda do |registration|
          stock = registration.stock_authorization?
          next UndispatchedController.build(visit, registration) unless stock

          user = visit.controller.current_active_admin_user unless kind
          kind ||= visit.controller.active_admin_authorization_adapter
          new(kind.new(registration.config, user), registration.config.decorator_class)
        end
      end

      attr_accessor :blanks #: Array[BlankRecordShortcut]?

      #: (untyped, untyped) -> void
      def initialize(adapter, decorator)
        @adapter = adapter
        @decorator = decorator
      end

      #: (Symbol, untyped) -> bool
      def authorized?(permission, subject) = @adapter.authorized?(permission, subject) || false

      #: (String) -> Symbol
      def action_to_permission(name) = ActiveAdmin::BaseController::ACTIONS_DICTIONARY.fetch(name.to_sym, &:itself)

      #: (untyped) -> untyped
      def apply_decorator(record) = @decorator ? @decorator.new(record) : record

      #: () -> untyped
      def active_admin_authorization = @adapter
    end
  end
end
