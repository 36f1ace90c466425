# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Whether the caller may be told of a record that an action touched.
    class RecordVisibility
      # @rbs @agent: Agent
      # @rbs @catalog: Catalog
      # @rbs @registration: Registration
      # @rbs @stand_ins: Hash[untyped, untyped]
      # @rbs @subjects: Set[untyped]
      # @rbs @visit: Visit

      # `subjects` are the records that the call named, which its gates have already found in scope.
      #: (Visit, Registration, Agent, Array[untyped]) -> void
      def initialize(visit, registration, agent, subjects)
        @visit = visit
        @registration = registration
        @agent = agent
        @subjects = subjects.to_set
        @catalog = Catalog.current
        @stand_ins = {}
      end

      # A model that is not registered follows the records that it belongs to.
      #: (untyped) -> bool
      def visible?(record)
        return registered_and_visible?(record) if @catalog.registrations_of(record.class).any?
        return false if record.is_a?(Record)

        @visit.controller.authorized?(:read, record) && parents(record).any? do |parent|
          registered_and_visible?(parent)
        end
      rescue AppError => e
        # A policy may be missing, or the body may have left its transaction broken. Neither is a yes.
        AppError.expect(e) || false
      end

      private

      #: (untyped) -> Array[Registration]
      def reachable(model)
        @catalog.registrations_of(model).select do |registration|
          # This visit has been let into its own namespace only.
          registration.namespace.equal?(@registration.namespace) && @agent.reaches?(registration)
        end
      end

      #: (untyped) -> bool
      def registered_and_visible?(record)
        return @visit.controller.authorized?(:read, record) if @subjects.include?(record)

        reachable(record.class).any? do |registration|
          controller = stand_in(registration, record)
          controller.authorized?(:read, record) && (record.new_record? || in_scope?(controller, record))
        end
      end

      #: (Controller, untyped) -> bool
      def in_scope?(controller, record)
        scoped = controller.scoped_collection
        return was_among?(scoped.all, record) if record.destroyed?

        controller.readable(scoped).where(Records::Stored.key(record)).exists?
      end

      # The row is gone, so only plain conditions on its own columns can still be checked.
      #: (untyped, untyped) -> bool
      def was_among?(rows, record)
        wanted = rows.where_values_hash
        rows.joins_values.empty? && rows.where_clause.send(:predicates).size == wanted.size &&
          wanted.all? { |name, values| [values].flatten.include?(record[name]) }
      end

      #: (Registration, untyped) -> untyped
      def stand_in(registration, record)
        parent_id = UrlIds.new(registration).parent_id_of(record) if registration.needs_parent?
        params = parent_id ? { registration.parent.to_param => parent_id } : {} #: Hash[Symbol, untyped]
        @stand_ins[[registration,
                    params]] ||= UndispatchedController.build(@visit, registration, params:).tap do |controller|
                                   # The visited controller's own record may be kept under the parent's name.
                                   controller[registration.parent.target_name] = nil if registration.parent
                                 end
      end

      #: (untyped) -> Array[untyped]
      def parents(record)
        record.class.reflect_on_all_associations(:belongs_to).filter_map { |link| record.public_send(link.name) }
      end
    end
  end
end
