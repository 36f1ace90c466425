# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Has the controller find the records that its URL names, and checks that they are the ones meant.
    module RecordLookup
      #: (Controller, untyped) -> untyped
      def self.record(controller, id)
        controller.resource.tap do |found|
          check(controller, found, id, :id)
          check_unambiguous(controller, Admin.undecorate(found), id)
        end
      rescue ActiveAdmin::AccessDenied => e
        # A `find_by` finder gives nil, which ActiveAdmin then fails to authorize.
        denied = Admin.undecorate(e.subject)
        another = id.try(:key) && denied.is_a?(controller.resource_class) && denied.id != id.key
        raise ActiveRecord::RecordNotFound if denied.nil? || another

        raise
      end

      # A parent out of scope is refused even if the action would never have loaded it.
      #: (Controller, Registration, String) -> void
      def self.parent(controller, registration, id)
        check(controller, controller.parent, id, registration.parent.to_param)
      end

      # Whether the block's checks still pass after the body, on a controller that has forgotten its record.
      #: (Controller) { (untyped) -> void } -> bool
      def self.again?(controller)
        yield controller.without_record
        true
      rescue AppError => e
        # An error shows nothing about the record, so a retry must pass its check as usual.
        FailureReason.unexpected?(e) && (AppError.report(e) || true)
      end

      # An address that was chosen for one record may still lead to another. And Active Record reads "12,13" as 12.
      #: (Controller, untyped, untyped, Symbol) -> void
      def self.check(controller, found, id, param)
        record = Admin.undecorate(found)
        named = if !record.is_a?(ActiveRecord::Base) then !record.nil?
                elsif id.try(:key) then record.id == id.key
                elsif controller.params[param] != id then record.id.to_s == id
                else id == record.to_param || !(id.match?(/\A[+-]?\d+\D/) && record.id == id.to_i)
                end
        raise ActiveRecord::RecordNotFound unless named
      end

      # A callback that finds the record by another column shows itself only here.
      #: (Controller, untyped, untyped) -> void
      def self.check_unambiguous(controller, record, id)
        return unless id.is_a?(Ids::Id) && id.key.nil? && id.spelling.bare? && record.is_a?(ActiveRecord::Base)
        return if [nil, record.id].include?(id.spelling.key) || !id.spelling.key_readable?

        keyed = Ids::Key.among(record.class.base_class.unscoped, [id]).take
        return unless keyed && [keyed, record].all? { |one| Ids::Visibility.include?(controller, one) }

        raise Refusal.invalid_arguments([id.spelling.ambiguity(record.id)])
      end
    end
  end
end
